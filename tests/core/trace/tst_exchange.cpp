#include "core/trace/analysis/summary.h"
#include "core/trace/exchange/export.h"
#include "core/trace/exchange/import.h"
#include "core/trace/exchange/json_splitter.h"
#include "tests/core/trace/sample_traces.h"
#include "tests/support/scratch.h"
#include "tests/support/trace_maker.h"
#include "tests/support/traces.h"

#include <QJsonDocument>
#include <QStringEncoder>
#include <QTest>

using namespace warpbench;
using namespace warpbench::test;
using namespace warpbench::trace;

namespace {

QStringList everythingIn(const Trace& trace)
{
    QStringList lines;
    for (const Event& event : trace.events) {
        const Lane& lane = trace.laneOf(trace.indexOf(event));
        lines << QStringList{QString::number(event.startNs),
                             QString::number(event.durationNs),
                             kindKey(trace.actionOf(event).kind),
                             toQString(trace.nameOf(event)),
                             detailsOf(trace, event),
                             outcomeOf(trace, event),
                             QString::number(event.correlation),
                             QString::number(trace.processes[lane.process].id),
                             lane.type == Lane::Type::Stream ? laneName(lane) : ""}
                     .join('|');
    }
    lines.sort();
    return lines;
}

} // namespace

class ExchangeTest : public QObject {
    Q_OBJECT

private slots:
    void aPyTorchTraceIsRead()
    {
        const Trace trace = importOf(pyTorchTrace);
        QCOMPARE(
            everythingIn(trace),
            (QStringList{
                "0|476000|range|a }]\\\"é|1||0|50|", "33124|3500|runtime_call|cudaLaunchKernel|||27|50|",
                "443999|123000|kernel|void ns::k<1>(int)|grid 8×16×5, block 128, 122 registers, 2 KiB "
                "shared||27|0|GPU 1 stream 20",
                "643999|2000|copy|Memcpy HtoD (Pinned -> Device)|3.91 KiB, 2.00 GB/s||0|0|GPU 1 stream 20"}));
        QCOMPARE(trace.gpus.size(), 1);
        QCOMPARE(trace.gpus[0].maxWarps, 64);
        QCOMPARE(laneOwner(trace, trace.lanes.back()), "python");
        QCOMPARE(summarise(trace, allTime).peakMemoryBytes, 512);
        QVERIFY(m_notices.isEmpty());
    }

    void howItWasSavedMakesNoDifference()
    {
        const QStringList expected = everythingIn(importOf(pyTorchTrace));
        const QByteArray text = pyTorchTrace;
        const QByteArray utf16 =
            QStringEncoder(QStringEncoder::Utf16, QStringEncoder::Flag::WriteBom)(QString(text));
        const QByteArray bare =
            text.mid(text.indexOf(" : [") + 3).chopped(QByteArray(", \"baseTimeNanoseconds\": 1}\n").size());
        for (const QByteArray& variant :
             {gzipped(text), "\xef\xbb\xbf" + text, QByteArray(text).replace('\n', "\r\n"), utf16, bare})
            QCOMPARE(everythingIn(importOf(variant)), expected);
        QByteArray badText =
            R"([{"ph":"B","name":"a?","ts":1},{"ph":"B","name":"\ud800","ts":2},{"ph":"E","ts":3},{"ph":"E","ts":4}])";
        QCOMPARE(linesOf(importOf(badText.replace('?', '\xff')), Kind::Range),
                 (QStringList{"a\uFFFD", "\\ud800"}));
    }

    void invalidMetadataOfTheProgramsOwnCostsNothingElse()
    {
        const auto withMembers = [](const QByteArray& members) {
            return QByteArray(pyTorchTrace).insert(QByteArray(pyTorchTrace).indexOf('{') + 1, members + ',');
        };
        const Trace trace = importOf(withMembers(
            R"("loss": NaN, "best": [-Infinity], "log": "C:\users", "distributedInfo": {"rank": 3, "world_size": 8})"));
        QCOMPARE(trace.processes[0].rank, 3);
        QCOMPARE(trace.worldSize, 8);
        QCOMPARE(trace.gpus[0].maxWarps, 64);
        QCOMPARE(trace.originNs, importOf(pyTorchTrace).originNs);
        QCOMPARE(m_notices, "");
        for (const char* damaged : {R"("distributedInfo": {"rank": NaN})", R"("loss" 1)"}) {
            QCOMPARE(importOf(withMembers(damaged)).events.size(), 4);
            VERIFY_CONTAINS(m_notices, "not valid JSON outside its events");
        }
    }

    void theSplitterGivesTheSameEventsHoweverTheTextArrives()
    {
        const auto split = [](std::size_t step) {
            const std::string_view text = pyTorchTrace;
            JsonSplitter splitter;
            QJsonArray events;
            for (std::size_t done = 0; done < text.size(); done += step) {
                std::ranges::copy(text.substr(done, step), std::back_inserter(splitter.buffer()));
                for (const QJsonValue event :
                     QJsonDocument::fromJson(QByteArray::fromStdString(splitter.takeEvents())).array())
                    events << event;
            }
            return QJsonArray{events, QJsonDocument::fromJson(splitter.rest()).object()};
        };
        const QJsonArray whole = split(1 << 20);
        QCOMPARE(whole[0].toArray().size(), 10);
        QCOMPARE(whole[1]["baseTimeNanoseconds"], 1);
        for (std::size_t step = 1; step < 40; ++step)
            QCOMPARE(split(step), whole);
    }

    void aFileThatIsCutOffGivesItsWholeEvents()
    {
        const QByteArray text = pyTorchTrace;
        std::size_t before = 0;
        for (qsizetype size = text.indexOf(" : [") + 4; size < text.indexOf("\n ],"); ++size) {
            std::size_t count = 0;
            if (const auto error = errorFrom([&] { count = importOf(text.left(size)).events.size(); }))
                m_notices = error->message();
            QVERIFY(std::exchange(before, count) <= count);
            VERIFY_CONTAINS(m_notices, "is cut off");
        }
        QCOMPARE(before, 4);
        const QByteArray packed = gzipped(text);
        QCOMPARE(importOf(packed.chopped(8)).events.size(), 4);
        VERIFY_CONTAINS(m_notices, "is cut off");
    }

    void damageGivesAnErrorOrATraceAndNothingWorse()
    {
        for (const char* text :
             {"{}", ">chr1\nACGT", "[1, 2, 3]", R"({"traceEvents": 3})", R"([{"name": "a"}])"})
            VERIFY_CONTAINS(messageFrom([&] { importOf(text); }), "is not a trace");
        VERIFY_CONTAINS(messageFrom([&] { importOf(R"([{"ph": "X"} {"ph" "X"}])"); }),
                        "damaged soon after its event 1");
        VERIFY_CONTAINS(messageFrom([&] { importOf(QByteArray(pyTorchTrace).repeated(2)); }),
                        "something other than a trace");
        VERIFY_CONTAINS(messageFrom([&] { importOf(""); }), "is empty");
        QCOMPARE(importOf(QByteArray(pyTorchTrace).replace("1712867402348700", "null")).dropped, 1);
        VERIFY_CONTAINS(m_notices, "1 event is missing");
        QCOMPARE(importOf(R"([{"ph": "X", "ts": 1, "dur": "long"}, {"ph": "X", "ts": 1}])").dropped, 1);
        std::mt19937 random(1);
        for (int round = 0; round < 1500; ++round) {
            QByteArray text = pyTorchTrace;
            text.insert(static_cast<qsizetype>(random() % 1600),
                        std::array{"9999999", "-", "e300", "\"", "]", "{", "\\", ","}.at(random() % 8));
            const std::optional<Error> error = errorFrom([&] { runOf(importOf(text), {}, {}); });
            QVERIFY(!error || error->code() == ErrorCode::BadInput);
        }
    }

    void anNsightExportIsRead()
    {
        const QString path = m_scratch.path("nsight.sqlite");
        {
            Database database(path, Database::Mode::Create);
            for (const char* sql : nsightExport)
                database.execute(sql);
        }
        const QByteArray bytes = readFile(path);
        QVERIFY(isImportable(path));
        for (const QByteArray& variant : {bytes, gzipped(bytes)}) {
            const Trace trace = importOf(variant);
            QCOMPARE(linesOf(trace, Kind::RuntimeCall), QStringList(2, "cudaLaunchKernel"));
            QCOMPARE(linesOf(trace, Kind::DriverCall), QStringList{"cuMemAlloc_v2 CUDA_ERROR_OUT_OF_MEMORY"});
            QCOMPARE(linesOf(trace, Kind::Kernel), QStringList{"k(grid 2, block 64, 24 B shared)"});
            QCOMPARE(linesOf(trace, Kind::Copy),
                     QStringList{"Memcpy DtoH (Device -> Pageable)(500 B, 5.00 GB/s)"});
            QCOMPARE(linesOf(trace, Kind::Range), (QStringList{"step", "aten::add"}));
            const std::vector<EventIndex> launch = linkedTo(trace, eventsOf(trace, Kind::Kernel)[0]);
            QCOMPARE(launch.size(), 1);
            QCOMPARE(laneOwner(trace, trace.laneOf(launch[0])), "main, process 9");
            QCOMPARE(trace.processes.size(), 2);
            QCOMPARE(summarise(trace, allTime).peakMemoryBytes, 300);
        }
        VERIFY_CONTAINS(messageFrom([&] { importOf(bytes.left(bytes.size() / 2)); }), "damaged or cut off");
        Database(path, Database::Mode::Existing).execute("DROP TABLE StringIds");
        VERIFY_CONTAINS(messageFrom([&] { importTrace(path, {}); }), "not one of Nsight Systems or nvprof");
    }

    void aFileOfNvprofIsRead()
    {
        const QString path = m_scratch.path("timeline.nvvp");
        {
            Database database(path, Database::Mode::Create);
            for (const char* sql : nvprofFile)
                database.execute(sql);
        }
        const Trace trace = importOf(readFile(path));
        QCOMPARE(linesOf(trace, Kind::RuntimeCall), QStringList{"cudaLaunch"});
        QCOMPARE(trace.dropped, 1);
        const Run run = runOf(trace, {}, {});
        QCOMPARE(run.bulk["range_tree"][0]["name"], "step");
        QCOMPARE(run.bulk["range_tree"][0]["gpu_ns"], 600);
    }

    void eachProcessOfAnNsightExportHasItsOwnGpus()
    {
        const QString path = m_scratch.path("ranks.sqlite");
        {
            Database database(path, Database::Mode::Create);
            for (const char* sql : nsightExport)
                database.execute(sql);
            database.execute("INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL (start, end, deviceId, globalPid) "
                             "VALUES (1200, 1500, 0, 8 << 24)");
            database.execute("CREATE TABLE TARGET_INFO_CUDA_DEVICE AS SELECT 8 pid, 0 cudaId, 3 gpuId UNION "
                             "SELECT 9, 0, 5");
        }
        const Trace trace = importTrace(path, {}).trace;
        QCOMPARE(trace.lanes[0].gpu, 3);
        QCOMPARE(trace.lanes[1].gpu, 5);
        const Trace nodes = importJob({path, m_scratch.write("node2.sqlite", readFile(path))}, {}).trace;
        QCOMPARE(runOf(nodes, {}, {}).bulk["ranks"].toArray().size(), 4);
    }

    void anExportComesBackTheSameAndItsTracksNest()
    {
        for (unsigned seed = 0; seed < 20; ++seed) {
            const Trace trace = randomTrace(seed, 400);
            const QByteArray json = exportOf(trace, ExportFormat::ChromeJson);
            const Trace imported = importOf(json);
            QCOMPARE(everythingIn(imported), everythingIn(trace));
            QCOMPARE(summarise(imported, allTime).countsToJson(), summarise(trace, allTime).countsToJson());

            std::map<std::pair<qint64, qint64>, std::vector<qint64>> endsOfTracks;
            for (const QJsonValue event : QJsonDocument::fromJson(json)["traceEvents"].toArray()) {
                if (event["ph"] != "X")
                    continue;
                std::vector<qint64>& ends =
                    endsOfTracks[{event["pid"].toInteger(), event["tid"].toInteger()}];
                const qint64 startNs = qRound64(event["ts"].toDouble() * 1000);
                const qint64 endNs = startNs + qRound64(event["dur"].toDouble() * 1000);
                QVERIFY(std::ranges::all_of(
                    ends, [&](qint64 other) { return other <= startNs || other >= endNs; }));
                ends.push_back(endNs);
            }
            QVERIFY(endsOfTracks.size() > 10);
        }
    }

    void namesStayTextInCsv()
    {
        TraceMaker maker;
        maker.call("cudaSetDevice", 1.5, 101, "name=\"a\", b=-1");
        maker.work("cudaLaunchKernel", maker.kernel("=cmd|'x'"), 2);
        const QList<QByteArray> expected{
            "0,1500,runtime_call,`cudaSetDevice`,100,1,,,1,cudaErrorInvalidDevice,,,,,,,,,,,`name=``a``, "
            "b=-1`\r",
            "1500,4000,runtime_call,`cudaLaunchKernel`,100,1,,,2,,,,,,,,,,,,\r",
            "5500,2000,kernel,`'=cmd|'x'`,100,,0,7,2,,,4096,1,1,256,1,1,32,0,0,\r", ""};
        QCOMPARE(exportOf(maker.finish(), ExportFormat::Csv).replace('"', '`').split('\n').mid(1), expected);
    }

    void secretsAmongArgumentsAreMasked()
    {
        const QByteArray token = "hf_" + QByteArray("aB3d").repeated(9);
        for (const QByteArray& arguments : QByteArrayList{"path=\"https://me:hunter2x@host/k.cubin\", size=4",
                                                          "name=" + token, "--password hunter2x"}) {
            TraceMaker maker;
            maker.call("cuModuleLoad", 1, 0, arguments.toStdString());
            maker.call("cudaMalloc", 1, 0, "devPtr=0x7f00, size=4096");
            const Trace trace = maker.finish();
            for (const ExportFormat format : {ExportFormat::ChromeJson, ExportFormat::Csv}) {
                const QByteArray text = exportOf(trace, format);
                QVERIFY2(text.contains("[masked]") && !text.contains("hunter2x") && !text.contains(token),
                         text);
                QVERIFY(text.contains("devPtr=0x7f00, size=4096"));
            }
        }
    }

private:
    Trace importOf(const QByteArray& content)
    {
        m_notices.clear();
        JobContext context;
        context.notify = [this](const Notice& notice) { m_notices += notice.text; };
        return importTrace(m_scratch.write("trace", content), context).trace;
    }

    QByteArray exportOf(const Trace& trace, ExportFormat format) const
    {
        exportTrace(trace, allTime, format, {m_scratch.path("export")}, {});
        return readFile(m_scratch.path("export"));
    }

    Scratch m_scratch;
    QString m_notices;
};

QTEST_GUILESS_MAIN(ExchangeTest)
#include "tst_exchange.moc"
