#include "core/trace/analysis/summary.h"
#include "core/trace/describe.h"
#include "core/trace/exchange/export.h"
#include "core/trace/exchange/import.h"
#include "core/trace/record/raw_format.h"
#include "core/trace/selection.h"
#include "core/trace/trace_store.h"
#include "core/trace/view/time_scale.h"
#include "core/trace/wording.h"
#include "tests/core/trace/sample_traces.h"
#include "tests/fuzz/saved_run.h"
#include "tests/fuzz/target.h"
#include "tests/support/trace_maker.h"

#include <QFile>
#include <QFileInfo>

namespace warpbench::fuzz {
namespace {

using namespace trace;

void show(const Trace& trace)
{
    describe(runOf(trace, {}, {}));
    memoryChart(trace, allTime);
    for (const Row& row : trace.rows)
        barsOf(trace, row, TimeScale{0, 1, 200}.showing({0, trace.durationNs}, 0).within(trace.durationNs));
    for (const EventIndex index : inTimeOrder(trace, allTime, {}, mentioning(trace, "k"))) {
        const Event& event = trace.events[index];
        timingCharts(trace, allTime, trace.actionOf(event).kind, toQString(trace.nameOf(event)));
        laneOwner(trace, trace.laneOf(index));
        detailsOf(trace, event);
        linkedTo(trace, index);
    }
    for (const ExportFormat format : {ExportFormat::ChromeJson, ExportFormat::Csv})
        exportTrace(trace, allTime, format, {scratch().path("export")}, {});
}

QByteArrayList chromeTraces()
{
    const QString path = scratch().path("export");
    exportTrace(test::randomTrace(1, 12), allTime, ExportFormat::ChromeJson, {path}, {});
    return {test::pyTorchTrace, test::gzipped(test::pyTorchTrace), test::readFile(path)};
}

/// The input is the SQL that makes the file, a statement a line: the file's own bytes are SQLite's to parse.
void showNsightExport(const QByteArray& statements)
{
    const QString path = scratch().path("nsight.sqlite");
    QFile::remove(path);
    {
        Database database(path, Database::Mode::Create);
        database.execute("PRAGMA synchronous = OFF");
        for (const QByteArray& sql : statements.split('\n')) {
            if (sql.startsWith("CREATE TABLE") || sql.startsWith("INSERT INTO"))
                test::errorFrom([&] { database.execute(sql.constData()); });
        }
    }
    show(importTrace(path, {}).trace);
}

template <typename Part>
QByteArray bytesOf(const Part& part)
{
    return {reinterpret_cast<const char*>(&part), sizeof(part)};
}

template <typename Body>
QByteArray record(const Body& body, const QByteArray& text = {})
{
    QByteArray content = (std::is_empty_v<Body> ? QByteArray() : bytesOf(body)) + text;
    content = content.leftJustified((content.size() + 7) / 8 * 8, '\0');
    return bytesOf(raw::Tag{Body::type, 0, static_cast<std::uint16_t>(text.size()),
                            static_cast<std::uint32_t>(sizeof(raw::Tag) + content.size())}) +
           content;
}

/// A chunk with a record of each type. Static storage has zeros for padding.
QByteArrayList rawChunks()
{
    using namespace raw;
    static constexpr Range push{90, 0, Range::Edge::Push};
    static constexpr Range pop{900, 0, Range::Edge::Pop};
    return {QByteArrayList{
        bytesOf(Chunk{pageBytes, 7}), record(raw::Gpu{{}, 0, 132, 64, 32, 65'536, 1000}, "Card"),
        record(Function{211}, "cudaLaunchKernel"), record(KernelName{1}, "_Z1ki"),
        record(LocalMemory{16}, "_Z1ki"), record(ThreadName{7}, "main"),
        record(Library{}, "/lib/libcudart.so.13"), record(push, "step"), record(Enter{100, 211, 1}),
        record(Arguments{}, "size=4"), record(Correlation{2}), record(Leave{200, 0}),
        record(Kernel{{300, 400, 0, 7, 2, 0}, 1, {2, 1, 1}, {64, 1, 1}, 32, 0, 0}),
        record(Transfer{{500, 600, 0, 7, 3, 0}, 4096, 0, 1, 1, 3}), record(Allocation{150, 64, 512, 0, 0}),
        record(Allocation{700, 64, 512, 0, 1}), record(pop), record(Problem{Problem::Cause::Failed}, "why")}
                .join()};
}

void showRecording(const QByteArray& chunks)
{
    const QByteArray header = bytesOf(raw::Header{raw::magic, 7, 0, 0, 0, 0, {}, {}});
    show(importTrace(QFileInfo(scratch().write(QString("7") + raw::fileSuffix, header + chunks)).path(), {})
             .trace);
}

QByteArrayList savedTraces()
{
    const Job job = [](const QJsonObject& /*settings*/, const JobContext& context) {
        return runOf(test::randomTrace(1, 20), {}, context);
    };
    return {inputOf(job, {"trace", {}})};
}

} // namespace

std::vector<Target> traceTargets()
{
    return {
        {"chrome-json", chromeTraces,
         [](const QByteArray& input) { show(importTrace(scratch().write("trace", input), {}).trace); }},
        {"nsight-sqlite",
         [] {
             return QByteArrayList{
                 QByteArrayList(test::nsightExport.begin(), test::nsightExport.end()).join('\n'),
                 QByteArrayList(test::nvprofFile.begin(), test::nvprofFile.end()).join('\n')};
         },
         showNsightExport},
        {"raw-recording", rawChunks, showRecording},
        {"saved-trace", savedTraces, [](const QByteArray& input) { show(loadTrace(projectOf(input), 1)); }}};
}

} // namespace warpbench::fuzz
