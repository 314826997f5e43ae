#include "core/bench/results.h"
#include "core/doctor/doctor_job.h"
#include "core/kinds/kinds.h"
#include "core/kinds/report_order.h"
#include "core/project/project.h"
#include "tests/support/recorded.h"
#include "tests/support/scratch.h"

#include <QTest>

#include <random>

using namespace warpbench;
using namespace warpbench::test;
using Outcome = Change::Outcome;

namespace {

Comparison compared(const QString& path, const QList<qint64>& earlier, const QList<qint64>& later)
{
    return {Selection{path, earlier}.load(), Selection{path, later}.load()};
}

/// As if every sample had taken that many times as long.
DigestedRun slowed(DigestedRun one, double factor)
{
    bench::Results results = bench::Results::fromJson(one.run.bulk);
    for (bench::Outcome& outcome : results.outcomes) {
        for (bench::Series& series : outcome.series) {
            const bool isTime = outcome.benchmark == "latency" || series.name == "set-latency";
            for (bench::Point& point : series.points)
                std::ranges::transform(point.samples, point.samples.begin(), [&](double sample) {
                    return isTime ? sample * factor : sample / factor;
                });
        }
    }
    one.run.bulk = results.toJson();
    one.digest = digest(one.run);
    return one;
}

QStringList labelsOf(const QList<Change>& changes)
{
    QStringList labels;
    for (const Change& change : changes)
        labels << change.measure().label;
    return labels;
}

QList<Measure> timesOf(const QList<double>& values, double usualNoise)
{
    QList<Measure> measures;
    for (const double value : values)
        measures << Measure{"group", "name", "label", Measure::seconds, value, usualNoise};
    return measures;
}

Topic topicNamed(const Description& description, const QString& title)
{
    return description.topics.value(std::ranges::find(description.topics, title, &Topic::title) -
                                    description.topics.begin());
}

} // namespace

class ComparisonTest : public QObject {
    Q_OBJECT

private slots:
    void aLogCannotShowThatAProblemIsFixed()
    {
        const auto diagnosis = [](qint64 id, const char* log) {
            Run run =
                runJob(doctor::runDoctor, {doctor::jobKind, {{"machine", false}, {"log_text", log}}}, {});
            run.id = id;
            return QList<DigestedRun>{{{}, run, digest(run)}};
        };
        const Comparison comparison(diagnosis(1, "RuntimeError: No CUDA GPUs are available"),
                                    diagnosis(2, "hello"));
        QCOMPARE(comparison.verdict().headline, "Other findings");
        QCOMPARE(topicNamed(describe(comparison), "Findings").table.rows.front().cells.back(),
                 "Not seen again");
    }

    void tracesLeadWithTheWholeAndWarnOfDifferentPrograms()
    {
        const Comparison tuned = compared(everyKindPath(), {3}, {4});
        QVERIFY(tuned.verdict().reason.startsWith("From first to last event: 818 ms → 235 ms. "));
        QVERIFY(describe(tuned).notices.isEmpty());
        const Comparison strangers(tuned.before, Selection{dataPath("version-1-traces.wbproj"), {1}}.load());
        VERIFY_CONTAINS(describe(strangers).notices.value(0).text, "no kernels in common");
    }

    void realRepeatsShowNoChangeAndAPlantedSlowdownIsFound()
    {
        const QList<DigestedRun> runs = Selection{repeatsPath(), {1, 2, 3, 4, 5, 6, 7}}.load();
        for (const DigestedRun& before : runs) {
            for (const DigestedRun& after : runs) {
                if (&before == &after)
                    continue;
                QCOMPARE(Comparison({before}, {after}).verdict().headline, "No change");
                const Comparison planted({before}, {slowed(after, 1.05)});
                QCOMPARE(planted.verdict().headline, "Slower");
                QCOMPARE(planted.changes.size(), 39);
                for (const Change& change : planted.changes) {
                    if (change.measure().usualNoise == noise::gpu)
                        QVERIFY2(change.outcome == Outcome::Slower, qPrintable(change.measure().name));
                }
            }
        }
        QCOMPARE(compared(repeatsPath(), {1, 3, 5, 7}, {2, 4, 6}).verdict().headline, "No change");
    }

    void aKernelThatReallyHadMoreWorkIsFound()
    {
        QCOMPARE(compared(repeatsPath(), {8}, {10}).verdict().headline, "No change");
        const Comparison comparison = compared(repeatsPath(), {8}, {9});
        QCOMPARE(labelsOf(comparison.decisive(Outcome::Slower)), (QStringList{"diffuse", "All kernels"}));
        QCOMPARE(comparison.differences.size(), 1);
        QCOMPARE(comparison.differences[0].after, "./heat --tuned 4300");
        QCOMPARE(compared(repeatsPath(), {9}, {8}).verdict().headline, "Faster");
    }

    void anIntervalIsWhatTheTextbookGives()
    {
        // One run a side: ln 1.05 ± 3.291 × 0.01 × √2.
        const Change single = Change::between(timesOf({2}, 0.01), timesOf({2.1}, 0.01));
        QCOMPARE(formatChange(single.estimate.low) + formatChange(single.estimate.share) +
                     formatChange(single.estimate.high),
                 "+0.2%+5.0%+10.0%");
        QCOMPARE(single.outcome, Outcome::Slower);

        // Logarithms 0.01 apart have s = 0.01, so with t(4) = 8.610 the margin is 0.0703.
        const auto around = [](double middle) {
            return timesOf({middle * std::exp(-0.01), middle, middle * std::exp(0.01)}, noise::host);
        };
        const Change repeated = Change::between(around(1), around(0.9));
        QVERIFY(std::abs(std::log1p(repeated.estimate.high) - std::log(0.9) - 0.0703) < 1e-4);
        QCOMPARE(repeated.outcome, Outcome::Faster);
        QCOMPARE(Change::between({}, around(1)).outcome, Outcome::New);
        QCOMPARE(Change::between(around(1), {}).outcome, Outcome::Gone);
    }

    void falseAlarmsAreRareAndRepeatsFindWhatOneRunCannot()
    {
        constexpr int trials = 4000;
        std::mt19937 random(1);
        const auto sample = [&](int count, double middle, double spread) {
            QList<double> values(count);
            std::ranges::generate(values,
                                  [&] { return middle * std::lognormal_distribution(0.0, spread)(random); });
            return timesOf(values, noise::host);
        };
        const auto alarms = [&](int count, double factor, double spread) {
            int found = 0;
            for (int trial = 0; trial < trials; ++trial)
                found += Change::between(sample(count, 1, spread), sample(count, factor, spread)).outcome !=
                                 Outcome::WithinNoise
                             ? 1
                             : 0;
            return found;
        };
        for (const int count : {1, 2, 3, 10})
            QVERIFY(alarms(count, 1, noise::host) <= trials / 250);
        QCOMPARE(alarms(1, 1.05, 0.005), 0);
        QVERIFY(alarms(5, 1.05, 0.005) > trials * 0.99);
    }

    void whatDifferedIsNamed()
    {
        QList<DigestedRun> later = Selection{everyKindPath(), {9}}.load();
        Run& run = later.front().run;
        run.environment["driver"] = "600.1";
        run.environment.remove("cpu"); // As in a run of an earlier release.
        run.request.settings["effort"] = 2;
        QJsonObject gpu = run.bulk["gpu"].toObject();
        gpu["power_limit_watts"] = 300;
        run.bulk["gpu"] = gpu;
        later.front().digest = digest(run);
        const Comparison comparison(Selection{everyKindPath(), {8}}.load(), later);
        VERIFY_CONTAINS(comparison.verdict().reason, "What differed: Driver (580.178.04 → 600.1), Power "
                                                     "limit in force (700 W → 300 W), Effort (1 → 2).");
    }

    void plotsAreOverlaid()
    {
        const Description description = describe(compared(everyKindPath(), {8}, {9}));
        const Chart lines = topicNamed(description, "Host link").charts.value(0);
        QCOMPARE(std::ranges::count_if(lines.series, &Chart::Series::isEarlier), 3);
        const Chart bars = topicNamed(description, "Memory").charts.value(0);
        QCOMPARE(bars.series.size(), 2);
        QCOMPARE(bars.series[0].name + bars.series[1].name, "BeforeAfter");
        QCOMPARE(bars.series[0].points[3].y,
                 Project::open(everyKindPath()).run(8).result["results"][9]["median"].toDouble());
    }

    void tracesAreComparedByKernelAndCall()
    {
        const Comparison comparison = compared(everyKindPath(), {3}, {4});
        QCOMPARE(comparison.verdict().headline, "Faster overall");
        QCOMPARE(comparison.fixed.size(), 4);
        const Description description = describe(comparison);
        QCOMPARE(topicNamed(description, "Kernels").table.rows[0].cells.mid(0, 4),
                 (QStringList{"residual", "543 ms (600×)", "389 µs (6×)", "−99.9%"}));
        QVERIFY(labelsOf(comparison.decisive(Outcome::Faster)).contains("cudaMemcpy"));
        QVERIFY(labelsOf(comparison.decisive(Outcome::New)).contains("cudaHostAlloc"));
    }

    void aTraceThatWasRunAgainHasTheSameCommand()
    {
        QList<DigestedRun> later = Selection{repeatsPath(), {10}}.load();
        Run& run = later.front().run;
        run.request = repetitionOf(run).request;
        later.front().digest = digest(run);
        QCOMPARE(Comparison(Selection{repeatsPath(), {8}}.load(), later).differences.size(), 0);
    }

    void aRunThatDiedIsNeitherFasterNorFixed()
    {
        QList<DigestedRun> later = Selection{everyKindPath(), {4}}.load();
        later.front().run.result["exit_code"] = 139;
        later.front().digest = digest(later.front().run);
        const Comparison comparison(Selection{everyKindPath(), {3}}.load(), later);
        QCOMPARE(comparison.verdict().headline, "A later run failed");
        QCOMPARE(comparison.fixed.size(), 0);
    }

    void diagnosesSayWhatWasFixedOrIsNew()
    {
        const Comparison fixed = compared(everyKindPath(), {1}, {2});
        QCOMPARE(fixed.verdict().headline, "Fixed");
        QCOMPARE(fixed.fixed.value(0).id, "stub-libcuda-loaded");
        const Comparison broken = compared(everyKindPath(), {2}, {1});
        QCOMPARE(broken.verdict().headline, "New problems");
        QCOMPARE(broken.arisen.value(0).id, "stub-libcuda-loaded");
    }

    void aCopyOfAnyRunDiffersInNothing()
    {
        const Scratch scratch;
        Project::open(everyKindPath()).saveCopy(scratch.path("copy"));
        QStringList headlines;
        for (qint64 id = 1; id <= 8; ++id) {
            const Comparison comparison(Selection{everyKindPath(), {id}}.load(),
                                        Selection{scratch.path("copy"), {id}}.load());
            QCOMPARE(comparison.differences.size(), 0);
            headlines << comparison.verdict().headline;
        }
        QCOMPARE(headlines.join(", "), "The same problems, CUDA works, No change, No change, No change, "
                                       "Passed, No difference, No change");
    }

    void onlyDistinctRunsOfOneKindAreCompared()
    {
        VERIFY_CONTAINS(messageFrom([] { compared(everyKindPath(), {1}, {8}); }), "cannot be compared");
        VERIFY_CONTAINS(messageFrom([] { compared(everyKindPath(), {8}, {8, 9}); }),
                        "Run 8 is on both sides");
    }
};

QTEST_GUILESS_MAIN(ComparisonTest)
#include "tst_comparison.moc"
