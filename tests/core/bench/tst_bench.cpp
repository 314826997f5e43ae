#include "core/bench/describe.h"
#include "core/bench/recorder.h"
#include "core/bench/results.h"
#include "core/bench/score.h"
#include "core/project/project.h"
#include "tests/support/recorded.h"
#include "tests/support/sample_devices.h"
#include "tests/support/scratch.h"

#include <QTest>

using namespace warpbench;
using namespace warpbench::bench;
using namespace warpbench::test;
using device::Throttle;

namespace {

Outcome outcomeWith(const char* benchmark, const char* series, double value, double clockMhz = 1410,
                    Throttle throttle = {})
{
    Outcome outcome;
    outcome.benchmark = benchmark;
    outcome.series = {{series, std::nullopt, {{0, {value}, {clockMhz}, throttle}}}};
    return outcome;
}

QString warningAbout(const Outcome& outcome, const device::Device& device = sampleA100())
{
    const Notice notice = explain(outcome, device).value(0);
    return notice.isWarning ? notice.text : "";
}

} // namespace

class BenchTest : public QObject {
    Q_OBJECT

private slots:
    void oneWildSampleMovesNoStatistic()
    {
        QCOMPARE(medianOf({4, 1, 3, 2}), 2.5);
        QCOMPARE(medianOf({98, 99, 100, 101, 5000}), 100.0);
        QCOMPARE(spreadOf({98, 99, 100, 101, 5000}), 0.01);
        QCOMPARE(spreadOf({7}), 0.0);
    }

    void steadyWorkStopsEarlyAndItsWarmUpIsNotKept()
    {
        Recorder recorder(1, {});
        int batches = 0;
        unsigned lastRepeats = 0;
        const double seconds =
            recorder.measure({"triad"}, 0x1p-10 * 2e9, effort::figure, [&](unsigned repeats) {
                lastRepeats = repeats;
                return Timing{++batches == 1 ? 0.5 : repeats * 0x1p-10, 1500};
            });
        const Point& point = recorder.outcome().series.at(0).points.at(0);
        QCOMPARE(seconds, 0x1p-10);
        QCOMPARE(lastRepeats, 21U);
        QCOMPARE(point.samples, QList<double>(effort::figure.minSamples, 2));
        QVERIFY(point.clocksMhz == QList<std::optional<double>>(point.samples.size(), 1500));
    }

    void noisyThrottledWorkKeepsEverySampleUntilTheLimit()
    {
        Recorder recorder(1, {});
        int batches = 0;
        recorder.measure({"launch"}, 1, {0, 0, 3, 1}, [&](unsigned /*repeats*/) {
            return Timing{++batches % 2 == 0 ? 0.0625 : 0.1875, 600, {Throttle::heat}};
        });
        const Point& point = recorder.outcome().series.at(0).points.at(0);
        QCOMPARE(point.samples.size(), 8);
        QCOMPARE(point.median(), 125'000.0);
        QCOMPARE(point.throttle.keys(), QStringList{"heat"});
    }

    void aStoppedTimerGivesNoFigure()
    {
        VERIFY_CONTAINS(messageFrom([] {
                            Recorder(1, {}).measure({"dot"}, 1, effort::sweep,
                                                    [](unsigned) { return Timing(); });
                        }),
                        "no usable time");
    }

    void aShareIsOfThePeakAtBothClocks()
    {
        const Score score = scoresOf(outcomeWith("arithmetic", "fp32", 9.5, 705), sampleA100()).at(0);
        QCOMPARE(qRound(score.share().value_or(0) * 1000), 487);
        QCOMPARE(qRound(score.shareAtClock().value_or(0) * 1000), 975);
    }

    void aSoundFigureNeedsNoWords()
    {
        QVERIFY(explain(outcomeWith("memory", "triad", 1400), sampleA100()).isEmpty());
        QVERIFY(explain(outcomeWith("arithmetic", "fp32", 19.3, 1410, {Throttle::powerCap}), sampleA100())
                    .isEmpty());
    }

    void aNarrowLinkIsNamed()
    {
        Outcome outcome = outcomeWith("host-link", "pinned-to-device", 3.3);
        outcome.linkGeneration = 3;
        outcome.linkWidth = 4;
        VERIFY_CONTAINS(warningAbout(outcome),
                        "generation 3 ×4, which carries 3.94 GB/s, and card and slot allow 31.5 GB/s");
        outcome.linkGeneration = 4;
        outcome.linkWidth = 16;
        VERIFY_CONTAINS(warningAbout(outcome), "the host is the limit");
    }

    void aLoweredPowerLimitIsNamed()
    {
        device::Device device = sampleA100();
        device.properties["power_limit_watts"] = 150;
        device.properties["power_limit_default_watts"] = 400;
        const QString warning =
            warningAbout(outcomeWith("arithmetic", "fp32", 9.5, 705, {Throttle::powerCap}), device);
        VERIFY_CONTAINS(warning, "FP32 (48.7% of peak)");
        VERIFY_CONTAINS(warning, "set to 150 W, and the card's default is 400 W");
        VERIFY_CONTAINS(
            explain(outcomeWith("arithmetic", "fp32", 9.5, 705), device).back().text,
            "not the rated 1,410 MHz. Against the peak at its own clock, FP32 reached 97.5% at 705 MHz");
    }

    void aCardsOwnPowerLimitIsOnlyANote()
    {
        const QList<Notice> notices =
            explain(outcomeWith("arithmetic", "fp32", 9.5, 705, {Throttle::powerCap}), sampleA100());
        QVERIFY(!notices.at(0).isWarning);
        VERIFY_CONTAINS(notices.at(0).text, "held down by the power limit");
    }

    void heatAndCompanyAreFlaggedEvenOnAGoodFigure()
    {
        VERIFY_CONTAINS(warningAbout(outcomeWith("memory", "triad", 1400, 1410, {Throttle::heat})),
                        "Check the cooling");
        Outcome shared = outcomeWith("memory", "triad", 1400);
        shared.otherProcesses = {"python (PID 7)"};
        VERIFY_CONTAINS(warningAbout(shared), "shared with python (PID 7)");
        VERIFY_CONTAINS(warningAbout(outcomeWith("memory", "triad", 700)), "shows no cause");
    }

    void everyFigureHasAChartAndAReference()
    {
        const Reference reference = Reference::closestTo("Unheard of");
        for (const FigureKind& figure : figureKinds()) {
            QVERIFY2(named(benchmarks(), benchmarkOf(figure)), figure.name);
            QVERIFY2(benchmarkOf(figure) == "peer" || reference.medians[figure.name].toDouble() > 0,
                     figure.name);
        }
    }

    /// The file was saved by a release, on a GPU. It must never be made again.
    void aSavedRunOpensWhole()
    {
        const Run run = Project::open(dataPath("version-1-h100.wbproj")).run(2);
        const Description description = describe(run);
        QCOMPARE(description.figures.size(), 5);
        QCOMPARE(description.topics.size(), 9);
        qsizetype charts = 0;
        for (const Topic& topic : description.topics)
            charts += topic.charts.size();
        QCOMPARE(charts, 15);
        const QJsonArray figures = toFullJson(run)["results"].toArray();
        const QJsonArray asSaved = run.result["results"].toArray();
        QCOMPARE(figures.size(), asSaved.size());
        for (qsizetype index = 0; index < figures.size(); ++index)
            QCOMPARE(figures[index]["median"], asSaved[index]["median"]);
    }

    void aRunWithoutItsSamplesIsRefused()
    {
        VERIFY_CONTAINS(messageFrom([] { describe(Run()); }), "damaged");
    }
};

QTEST_GUILESS_MAIN(BenchTest)
#include "tst_bench.moc"
