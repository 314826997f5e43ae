#include "core/health/describe.h"
#include "core/health/findings.h"
#include "core/project/project.h"
#include "core/report/plain_text.h"
#include "tests/support/recorded.h"
#include "tests/support/scratch.h"

#include <QTest>

using namespace warpbench;
using namespace warpbench::health;
using device::Metric;

namespace {

Answer answerAfter(const std::function<void(Findings&)>& change)
{
    Findings findings;
    findings.checks = {{"Walking bit", true, 1, 100}, {"FP32", false, 1, 100}};
    change(findings);
    return Findings::fromJson(findings.toJson()).answer();
}

} // namespace

class HealthTest : public QObject {
    Q_OBJECT

private slots:
    void onlyAWholeCleanTestPasses()
    {
        QCOMPARE(answerAfter([](Findings&) {}), Answer::Passed);
        QCOMPARE(answerAfter([](Findings& f) { f.checks.clear(); }), Answer::DidNotRun);
        QCOMPARE(answerAfter([](Findings& f) { f.checks.back().checkedBytes = 0; }), Answer::DidNotRun);
        QCOMPARE(answerAfter([](Findings& f) { f.obstacle = "No memory."; }), Answer::DidNotRun);
        QCOMPARE(answerAfter([](Findings& f) { f.plantedIn = "FP32"; }), Answer::DidNotRun);
    }

    void anyFaultFailsEvenAnUnfinishedTest()
    {
        QCOMPARE(answerAfter([](Findings& f) { f.gpuFault = "Lost."; }), Answer::Failed);
        QCOMPARE(answerAfter([](Findings& f) { f.newUncorrectedErrors = 1; }), Answer::Failed);
        QCOMPARE(answerAfter([](Findings& f) { f.isOutOfSpareRows = true; }), Answer::Failed);
        const auto wrongThenStopped = [](Findings& findings) {
            findings.checks.front().wrongWords = 1;
            findings.obstacle = "No memory.";
        };
        QCOMPARE(answerAfter(wrongThenStopped), Answer::Failed);
    }

    void aPlantedFaultDoesNotExcuseARealOne()
    {
        Findings findings;
        findings.checks = {{"Walking bit", true, 1, 100, 1}};
        findings.plantedIn = "Walking bit";
        VERIFY_CONTAINS(findings.verdict().reason, "planted on purpose");
        findings.checks.front().wrongWords = 2;
        VERIFY_CONTAINS(findings.verdict().reason, "do not trust");
    }

    void onlyNewErrorsAreAConcern()
    {
        device::Survey survey;
        survey.readings.resize(3);
        survey.readings[0][Metric::EccCorrected] = 40;
        survey.readings[1][Metric::EccCorrected] = 40;
        survey.readings[1].throttle = {device::Throttle::powerCap};
        QVERIFY(concernsIn(survey).isEmpty());
        survey.readings[1][Metric::EccCorrected] = 42;
        survey.readings[1].throttle = {device::Throttle::hardwareHeat};
        VERIFY_CONTAINS(concernsIn(survey).value(0).text, "slowed by overheating in 1 of 3");
        VERIFY_CONTAINS(concernsIn(survey).value(1).text, "corrected 2 memory errors");
    }

    void passingHeatIsNotPutInTheReport()
    {
        const auto reportWith = [](int hotReadings) {
            Run run = Project::open(test::dataPath("version-1-h100.wbproj")).run(3);
            device::Survey survey = device::Survey::fromJson(run.bulk);
            for (int index = 0; device::Reading & reading : survey.readings)
                reading.throttle = {index++ < hotReadings ? device::Throttle::heat : 0};
            run.bulk = survey.toJson();
            return toPlainText(describe(run)).simplified();
        };
        VERIFY_CONTAINS(reportWith(1), "Clock held back by nothing");
        VERIFY_CONTAINS(reportWith(5),
                        "Clock held back by " + device::Throttle{device::Throttle::heat}.causes());
    }

    /// The file was saved by a release, on a GPU. It must never be made again.
    void savedRunsOpenWhole()
    {
        const Project project = Project::open(test::dataPath("version-1-h100.wbproj"));
        const Description passed = describe(project.run(3));
        QCOMPARE(passed.verdict.value_or(Verdict()).headline, "Passed");
        QCOMPARE(passed.topics.at(0).table.rows.size(), 11);
        for (const Chart& chart : passed.topics.at(0).charts)
            QVERIFY(chart.series.at(0).points.size() > 50);
        QCOMPARE(describe(project.run(5)).verdict.value_or(Verdict()).headline, "Failed");
    }
};

QTEST_GUILESS_MAIN(HealthTest)
#include "tst_health.moc"
