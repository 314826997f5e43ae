// A trace's model, against plain references on seeded traces.

#include "core/project/block_codec.h"
#include "core/trace/analysis/summary.h"
#include "core/trace/describe.h"
#include "core/trace/view/time_scale.h"
#include "tests/support/recorded.h"
#include "tests/support/scratch.h"
#include "tests/support/trace_maker.h"
#include "tests/support/traces.h"

#include <QTest>

using namespace warpbench;
using namespace warpbench::test;
using namespace warpbench::trace;

namespace {

constexpr unsigned seedCount = 40;

Span randomSpan(const Trace& trace, unsigned seed)
{
    std::mt19937 random(seed);
    const auto [beginNs, endNs] =
        std::minmax({random() % (trace.durationNs + 1), random() % (trace.durationNs + 1)});
    return {static_cast<std::int64_t>(beginNs), static_cast<std::int64_t>(endNs)};
}

bool touches(const Event& event, Span span)
{
    return event.startNs <= span.endNs && event.endNs() >= span.beginNs;
}

double busyNsByBruteForce(const Trace& trace, Span span)
{
    std::vector<bool> isBusy(2 * static_cast<std::size_t>(trace.durationNs));
    for (const Event& event : trace.events) {
        const Lane& lane = trace.laneOf(trace.indexOf(event));
        for (auto ns = std::max(span.beginNs, event.startNs);
             lane.type == Lane::Type::Stream && ns < std::min(span.endNs, event.endNs()); ++ns)
            isBusy[static_cast<std::size_t>(2 * ns + lane.gpu)] = true;
    }
    return std::round(static_cast<double>(std::count(isBusy.begin(), isBusy.end(), true)) / 2);
}

} // namespace

class TraceTest : public QObject {
    Q_OBJECT

private slots:
    void rowsDoNotOverlapAndEveryEventIsFound()
    {
        for (unsigned seed = 0; seed < seedCount; ++seed) {
            const Trace trace = randomTrace(seed, 600);
            for (const Row& row : trace.rows) {
                for (EventIndex event = row.begin + 1; event < row.end; ++event)
                    QVERIFY(trace.events[event - 1].endNs() <= trace.events[event].startNs);
            }
            const Span span = randomSpan(trace, seed);
            const std::vector<EventIndex> found = inTimeOrder(trace, span, {});
            QCOMPARE(std::ssize(found), std::ranges::count_if(trace.events, [&](const Event& event) {
                         return touches(event, span);
                     }));
            QVERIFY(std::ranges::is_sorted(found, {},
                                           [&](EventIndex event) { return trace.events[event].startNs; }));
        }
    }

    void aSummaryAgreesWithBruteForce()
    {
        for (unsigned seed = 0; seed < seedCount; ++seed) {
            const Trace trace = randomTrace(seed, 600);
            const Span span = randomSpan(trace, seed);
            Summary expected;
            for (const Event& event : trace.events) {
                const Action& action = trace.actionOf(event);
                if (!touches(event, span))
                    continue;
                expected.calls += isCall(action.kind) ? 1 : 0;
                expected.kernels += action.kind == Kind::Kernel ? 1 : 0;
                expected.failed += event.result != 0 ? 1 : 0;
                if (action.kind == Kind::Copy && trace.nameOf(event) == "Memcpy DtoH")
                    expected.bytesFromGpu += static_cast<double>(action.bytes);
            }
            const Summary made = summarise(trace, span);
            const Summary summary = Summary::fromJson(made.countsToJson(), made.tablesToJson());
            QCOMPARE(std::tie(summary.calls, summary.kernels, summary.failed, summary.bytesFromGpu),
                     std::tie(expected.calls, expected.kernels, expected.failed, expected.bytesFromGpu));
            QCOMPARE(summary.busyNs, busyNsByBruteForce(trace, span));
            QCOMPARE(summary.tablesToJson(), made.tablesToJson());
        }
    }

    void thePeakOfMemoryAgreesWithBruteForce()
    {
        const Trace trace = randomTrace(1, 3000);
        const MemoryUse use(trace.memory);
        for (unsigned seed = 0; seed < seedCount; ++seed) {
            const Span span = randomSpan(trace, seed);
            std::int64_t total = 0;
            std::int64_t peak = 0;
            for (const MemoryChange& change : trace.memory) {
                total += change.timeNs <= span.endNs ? change.bytes : 0;
                peak = change.timeNs < span.beginNs ? total : std::max(peak, total);
            }
            QCOMPARE(use.peakIn(span), peak);
        }
    }

    void aProcessThatEndsGivesItsMemoryBack()
    {
        TraceBuilder builder(TraceBuilder::Correlations::PerProcess);
        for (const std::int64_t id : {1, 2, 3})
            builder.addAllocation(builder.process(id), 10 * id, 0x1000, 600, false);
        const Trace trace = std::move(builder).finish();
        QCOMPARE(MemoryUse(trace.memory).peakIn(allTime), 600);
        QCOMPARE(trace.unfreedBytes, 1800);
    }

    void barsHoldEveryEventAndFollowThePixels()
    {
        const Trace trace = randomTrace(2, 50'000);
        for (unsigned seed = 0; seed < seedCount; ++seed) {
            const TimeScale scale = TimeScale{0, 1, 300}
                                        .showing(randomSpan(trace, seed), 0)
                                        .zoomed(std::pow(0.5, seed % 12), 100);
            for (const Row& row : trace.rows) {
                const std::span<const Event> visible = trace.eventsIn(row, scale.span());
                const std::vector<Bar> bars = barsOf(trace, row, scale);
                auto next = static_cast<EventIndex>(visible.data() - trace.events.data());
                for (const Bar& bar : bars) {
                    QCOMPARE(std::exchange(next, next + bar.count), bar.first);
                    QVERIFY(bar.count == 1 || bar.right - bar.left < 7);
                }
                QVERIFY(trace.events.data() + next == visible.data() + visible.size() && bars.size() <= 205);
            }
        }
    }

    void onlyRealFailuresCount()
    {
        TraceMaker maker;
        maker.call("cudaEventQuery", 1, 600);
        maker.call("cudaMalloc", 1, 2, "size=77");
        maker.call("cudaGetLastError", 1, 2);
        maker.call("cudaPeekAtLastError", 1, 700);
        const Trace trace = maker.finish();
        const QList<Failure> failures = summarise(trace, allTime).failures;
        QCOMPARE(failures.size(), 2);
        QCOMPARE(failures[0].error, "cudaErrorMemoryAllocation");
        QCOMPARE(failures[1].error, "cudaErrorIllegalAddress");
        QCOMPARE(inTimeOrder(trace, allTime, {}, mentioning(trace, " MEMORYalloc ")).size(), 2);
        QCOMPARE(inTimeOrder(trace, allTime, {}, mentioning(trace, "77 malloc errormem")),
                 std::vector<EventIndex>{1});
    }

    void kernelNamesAreShortened()
    {
        QCOMPARE(
            shortName(
                Kind::Kernel,
                "void at::native::(anonymous namespace)::f<(int)4, at::G<float> >(int, H<void (*)(int)>)"),
            "f<4, G<float> >");
        QCOMPARE(shortName(Kind::Range, "aten::add (x)\n"), "aten::add (x)");
    }

    void timingChartsLoseNeitherAnEventNorASpike()
    {
        TraceMaker maker;
        for (int round = 0; round < 20'000; ++round)
            maker.launch(round == 12'345 ? 900 : 2 + round % 3);
        const QList<Chart> charts = timingCharts(maker.finish(), allTime, Kind::Kernel, "fill");
        double count = 0;
        for (const Chart::Point& bin : charts[0].series[0].points)
            count += bin.y;
        QCOMPARE(count, 20'000);
        VERIFY_CONTAINS(charts[0].caption, "median 3 µs");
        QVERIFY(charts[1].series[0].points.size() <= 1600);
        QCOMPARE(std::ranges::max(charts[1].series[0].points, {}, &Chart::Point::y).y, 900);
    }

    void aSavedTraceComesBackTheSame()
    {
        const Scratch scratch;
        for (const int count : {0, 1, 65'536, 70'000}) {
            const Trace trace = randomTrace(3, count);
            saveTrace(trace, scratch.path("p"));
            const Trace loaded = SavedTrace(scratch.path("p")).trace;
            QCOMPARE(QByteArrayView(reinterpret_cast<const char*>(loaded.events.data()),
                                    std::ssize(loaded.events) * 32),
                     QByteArrayView(reinterpret_cast<const char*>(trace.events.data()),
                                    std::ssize(trace.events) * 32));
            QVERIFY(loaded.actions == trace.actions && loaded.texts.bytes == trace.texts.bytes);
            QCOMPARE(summarise(loaded, allTime).countsToJson(), summarise(trace, allTime).countsToJson());
        }
    }

    void tracesSavedInFormatOneOpenWhole()
    {
        const Project project = Project::open(dataPath("version-1-traces.wbproj"));
        const QStringList calls = linesOf(loadTrace(project, 1), Kind::RuntimeCall);
        QCOMPARE(calls.size(), 16);
        QCOMPARE(calls[4], "cudaSetDevice(device=99) cudaErrorInvalidDevice");
        VERIFY_CONTAINS(describe(project.run(1)).sections.back().facts.front().label, "libcuda.so.580");

        const Run run = project.run(2);
        const Trace trace = loadTrace(project, 2);
        const Summary summary = summarise(trace, {0, trace.durationNs});
        QCOMPARE(summary.kernels, 9219);
        QCOMPARE(summary.countsToJson(), Summary::fromJson(run.result, run.bulk).countsToJson());
        QCOMPARE(decode<QList<Advice>>(run.result["advice"]).size(), 9);
        QCOMPARE(adviceFor(trace).size(), 9);
    }

    void aTraceThatContradictsItselfIsRefused()
    {
        const Scratch scratch;
        saveTrace(randomTrace(4, 100), scratch.path("good"));
        const std::vector<std::uint32_t> huge(100, 0x7fffffff);
        const QList<std::pair<const char*, QVariantList>> damages{
            {"DELETE FROM blocks WHERE series = ?", {"layout"}},
            {"DELETE FROM blocks WHERE series = ?", {"text"}},
            {"DELETE FROM blocks WHERE series = ?", {"action"}},
            {"DELETE FROM blocks WHERE series = ?", {"row"}},
            {"DELETE FROM blocks WHERE position = (SELECT max(position) FROM blocks WHERE series = ?)",
             {"event"}},
            {"UPDATE blocks SET data = ? WHERE series = ?", {encodeColumn(huge), "event"}},
            {"UPDATE blocks SET data = ? WHERE series = ?", {encodeColumn(huge), "memory"}},
            {"UPDATE blocks SET data = ? WHERE series = ?", {encodeColumn(huge), "text.length"}}};
        for (const auto& [sql, values] : damages) {
            const QString path = scratch.write("bad", readFile(scratch.path("good")));
            Database(path, Database::Mode::Existing).execute(sql, values);
            VERIFY_CONTAINS(messageFrom([&] { loadTrace(Project::open(path), 1); }), "damaged");
        }
    }
};

QTEST_GUILESS_MAIN(TraceTest)
#include "tst_trace.moc"
