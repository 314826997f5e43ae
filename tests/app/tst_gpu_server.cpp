// health and bench on machines with several GPUs, against the fake driver.

#include "tests/support/program.h"
#include "tests/support/scratch.h"

#include <QJsonArray>
#include <QTest>

using namespace warpbench::test;

namespace {

Outcome runOn(const QString& gpus, const QString& changes, const QString& arguments,
              const QStringList& more = {})
{
    return runProgram(arguments.split(' ') + more, {},
                      withFakeDriver({"FAKE_CUDA_DEVICES=" + gpus, "FAKE_GPU_CHANGES=" + changes}));
}

QString statesIn(const QJsonObject& json)
{
    QStringList states;
    for (const QJsonValue gpu : json["result"]["gpus"].toArray())
        states << gpu["state"].toString();
    return states.join(", ");
}

constexpr const char* acceptance = "health --gpus all --duration 1 --json";

} // namespace

class GpuServerTest : public QObject {
    Q_OBJECT

private slots:
    void theWeakCardOfEightIsNamed()
    {
        const Scratch scratch;
        const QString project = scratch.path("p.wbproj");
        const Outcome outcome = runOn("h100*8", "5.speed=0.85", acceptance, {"--project", project});
        const QJsonObject json = jsonOf(outcome);
        QCOMPARE(outcome.exitCode, 1);
        QCOMPARE(json["verdict"], "needs a look");
        QCOMPARE(statesIn(json), "fine, fine, fine, fine, fine, needs a look, fine, fine");
        QCOMPARE(json["result"]["links"].toArray().size(), 56);
        QCOMPARE(json["result"]["links"][0]["path"], "NV18");

        const QString report = runProgram({"report", project, "--format", "md"}).out;
        VERIFY_CONTAINS(report.left(600),
                        "GPU 5 (PCI 0000:A4:00.0, serial 1650000000005): It is up to 15.0% slower");
        VERIFY_CONTAINS(report, "NV18");
        for (const char* format : {"md", "json"}) {
            const QString shared = runProgram({"report", project, "--format", format, "--anonymous"}).out;
            VERIFY_CONTAINS(shared, "15.0% slower");
            QVERIFY(!shared.contains("1650000000005"));
        }
        QCOMPARE(runProgram({"report", project, "-o", scratch.path("vendor.pdf")}).exitCode, 0);
        QCOMPARE(runOn("h100*2", "", acceptance, {"--project", project}).exitCode, 0);
        VERIFY_CONTAINS(runProgram({"compare", project, "1", "2"}).out, "Faster");
    }

    void theRightCardIsBlamed_data()
    {
        QTest::addColumn<QString>("gpus");
        QTest::addColumn<QString>("changes");
        QTest::addColumn<QString>("states");
        QTest::addColumn<int>("exitCode");
        QTest::addColumn<QString>("reason");
        const auto row = [](const char* name, const QString& gpus, const QString& changes,
                            const QString& states, int exitCode, const QString& reason) {
            QTest::newRow(name) << gpus << changes << states << exitCode << reason;
        };
        row("sound, on PCIe", "l4*5", "", "fine, fine, fine, fine, fine", 0, "for 10 pairs");
        row("unlike cards", "t4,rtx-a6000,rtx-5090-gen4", "", "fine, fine, fine", 0,
            "Every result of 3 GPUs");
        row("hot", "l40s*2", "1.throttle=72", "fine, warning", 0, "overheating");
        row("slow memory", "l4*3", "0.memory_speed=0.85", "needs a look, fine, fine", 1,
            "slower than the other cards of its model");
        row("all slow", "a100*2", "*.speed=0.5", "needs a look, needs a look", 1, "Lower than a healthy GPU");
        row("narrow link", "a100*3", "2.width=8", "fine, fine, needs a look", 1, "To the");
        row("power limit", "a100*3", "1.power_limit_watts=300", "fine, needs a look, fine", 1,
            "300 W, where most have 400 W");
        row("links down", "a100*3", "1.nvlinks_down=2", "fine, needs a look, fine", 1, "Only 10 of its 12");
        row("slow copies", "a100*4", "3.peer_speed=0.5", "fine, fine, fine, needs a look", 1,
            "Copies with GPUs 0, 1 and 2 are slow");
        row("wrong copies", "a100*3", "2.corrupts_copies=1", "fine, fine, failed", 1,
            "wrong result in copying");
        row("wrong reads", "l40s*3", "0.corrupts_reads=1", "failed, fine, fine", 1,
            "a kernel's reads between GPUs 0 and 1");
        row("two faults", "a100*4", "1.peer_speed=0.3,2.corrupts_copies=1",
            "fine, needs a look, failed, fine", 1, "GPU 1 needs a look.");
        row("a flood of errors", "l4*2", "1.corrected_errors=9000", "fine, needs a look", 1, "ECC corrected");
        row("earlier errors", "l4*2", "1.old_errors=12", "fine, warning", 0, "Before the test");
        row("many rows", "l4*2", "1.remapped_rows=12", "fine, warning", 0, "remapped 12 rows");
        row("no link up", "a100*2", "*.nvlinks_down=12", "warning, warning", 0, "None of its NVLinks");
        row("wrong sums", "l4*2", "1.skip=runTensorCores", "fine, failed", 1, "words were wrong");
        row("off the bus", "l4*2", "0.fail=runChains,0.lost=1,0.xid=79", "failed, fine", 1, "Xid 79");
        row("watchdog", "l4*2", "0.watchdog_ms=0.001", "did not run, fine", 3, "watchdog");
        row("too old", "35,l4", "", "did not run, fine", 3, "compute capability 3.5");
    }

    void theRightCardIsBlamed()
    {
        QFETCH(const QString, gpus);
        QFETCH(const QString, changes);
        QFETCH(const QString, reason);
        const Outcome outcome = runOn(gpus, changes, acceptance);
        QTEST(statesIn(jsonOf(outcome)), "states");
        QTEST(outcome.exitCode, "exitCode");
        VERIFY_CONTAINS(jsonOf(outcome).value("result")["reason"].toString(), reason);
    }

    void eachCardIsToldOfOnceAndOnItsOwn()
    {
        const Outcome hot = runOn("h100*4", "2.speed=0.85,1.throttle=72", acceptance);
        QCOMPARE(statesIn(jsonOf(hot)), "fine, warning, needs a look, fine");
        QVERIFY(!jsonOf(hot).value("result")["gpus"][1]["reason"].toString().contains("Lower than"));
        QCOMPARE(hot.err.count("Check the cooling"), 1);
        QVERIFY(!hot.err.contains("Lower than"));

        const QString text =
            runOn("l4*4", "1.speed=0.85,2.memory_speed=0.85", "health --gpus all --duration 1").out;
        QCOMPARE(text.count("(PCI "), 1);
        VERIFY_CONTAINS(text, "\n  Warning: GPU 1 (needs a look)");
        VERIFY_CONTAINS(text, "\n  Warning: GPU 2 (needs a look)");
    }

    void aGpuThatHangsFailsAndTheOthersAreKept()
    {
        const QJsonObject json = jsonOf(runOn("l4*3", "1.hang=runChains", acceptance, {"--timeout", "4"}));
        QCOMPARE(statesIn(json), "fine, failed, fine");
        VERIFY_CONTAINS(json["result"]["reason"].toString(),
                        "GPU 1 (PCI 0000:34:00.0, serial 1650000000001): The GPU did not answer for 4 s");
        QCOMPARE(json["result"]["links"].toArray().size(), 2);

        const Outcome alone = runOn("l4", "0.hang=runChains", "health --duration 1 --timeout 2");
        QCOMPARE(alone.exitCode, 1);
        VERIFY_CONTAINS(alone.out, "GPU 0 (PCI 0000:18:00.0, serial 1650000000000): The GPU did not answer");
        const Outcome bench =
            runOn("l4", "0.hang=runChains", "bench memory arithmetic --effort 0.001 --timeout 2 --json");
        QCOMPARE(bench.exitCode, 1);
        QCOMPARE(jsonOf(bench).value("results").toArray().size(), 5);
    }

    void aDriverThatHangsIsNoVerdictOnACard()
    {
        for (const char* command : {"health", "health --gpus all", "bench"}) {
            const QStringList arguments = QString(command).split(' ') + QStringList{"--timeout", "0.2"};
            QCOMPARE(runProgram(arguments, {}, withFakeDriver({"FAKE_CUDA_HANG=1"})).exitCode, 3);
        }
    }

    void aGpuThatWasGoneBeforeFailsTheMachine()
    {
        const Outcome outcome = runProgram(QString(acceptance).split(' '), {},
                                           withFakeDriver({"FAKE_CUDA_DEVICES=l4", "FAKE_NVML_EXTRA=1",
                                                           "FAKE_GPU_CHANGES=1.unreachable=1"}));
        QCOMPARE(outcome.exitCode, 1);
        VERIFY_CONTAINS(jsonOf(outcome).value("result")["reason"].toString(),
                        "counts as GPU 1 does not answer");
    }

    void aPlantedFaultIsCalledThat()
    {
        VERIFY_CONTAINS(runOn("l4*2", "", acceptance, {"--plant-fault", "memory"}).out, "planted on purpose");
    }

    void theVerdictSaysHowManyWereLeftOut()
    {
        VERIFY_CONTAINS(runOn("l4*8", "", "health --duration 1").out.simplified(),
                        "7 other GPUs were left out");
        VERIFY_CONTAINS(runOn("l4*8", "", "bench memory --effort 0.001").out.simplified(),
                        "7 other GPUs were left out");
        VERIFY_CONTAINS(runOn("l4*3", "", "bench memory --effort 0.001 --gpus 2,0").out.simplified(),
                        "1 other GPU was left out");
        QCOMPARE(runOn("l4*2", "", "bench --gpus 0,2").exitCode, 3);
        QCOMPARE(runOn("l4*2", "", "health --gpus all --device 1").exitCode, 2);
    }

    void benchMeasuresEachGpuAndEachPair()
    {
        const Outcome outcome =
            runOn("rtx-a6000*3", "", "bench memory peer --gpus all --effort 0.001 --json");
        const QJsonObject json = jsonOf(outcome);
        QCOMPARE(outcome.exitCode, 0);
        QCOMPARE(json["gpus"][2]["results"][3]["name"], "triad");
        QStringList paths;
        for (const QJsonValue link : json["result"]["links"].toArray())
            paths << link["path"].toString();
        QCOMPARE(paths.join(' '), "NV4 NV4 NODE NODE NODE NODE");
    }
};

QTEST_GUILESS_MAIN(GpuServerTest)
#include "tst_gpu_server.moc"
