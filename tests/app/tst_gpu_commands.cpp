// devices, bench and health, against the fake driver.

#include "core/base/system.h"
#include "core/project/project.h"
#include "cuda/driver/driver_library.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"
#include "tests/support/system.h"

#include <QDir>
#include <QJsonDocument>
#include <QTest>

using namespace warpbench;
using namespace warpbench::test;

namespace {

QStringList fake(const QString& settings)
{
    return withFakeDriver(("FAKE_CUDA_MIB=16 " + settings).split(' ', Qt::SkipEmptyParts));
}

Outcome run(const QString& arguments, const QString& settings = {}, const QStringList& more = {})
{
    return runProgram(arguments.split(' ') + more, {}, fake(settings));
}

QJsonValue jsonOf(const QByteArray& text)
{
    return QJsonDocument::fromJson(text).object();
}

QStringList names(const QJsonValue& list)
{
    QStringList found;
    for (const QJsonValue item : list.toArray())
        found << item["name"].toString();
    return found;
}

constexpr const char* quickBench = "bench --json --effort 0.001";
constexpr const char* quickHealth = "health --json --duration 1";

} // namespace

class GpuCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void withoutAGpuEachSaysWhy_data()
    {
        QTest::addColumn<QStringList>("environment");
        QTest::addColumn<QString>("cause");
        if (!gpu::DriverLibrary(gpu::DriverLibrary::Kind::Cuda).isLoaded())
            QTest::newRow("no driver") << QStringList() << "No NVIDIA driver";
        QTest::newRow("no device") << fake("FAKE_CUDA_DEVICES=") << "sees no GPU";
        QTest::newRow("mismatch") << fake("FAKE_CUDA_FAIL=cuInit=803") << "different versions";
        QTest::newRow("all in MIG mode")
            << fake("FAKE_CUDA_DEVICES= FAKE_NVML_EXTRA=1 FAKE_NVML_MIG=0") << "sees no GPU";
    }

    void withoutAGpuEachSaysWhy()
    {
        QFETCH(const QStringList, environment);
        QFETCH(const QString, cause);
        for (const QString& command : QStringList{"devices", "bench", "health"}) {
            const Outcome outcome = runProgram({command, "--json"}, {}, environment);
            QCOMPARE(outcome.exitCode, 3);
            VERIFY_CONTAINS(outcome.err, cause);
        }
        const QJsonValue listed = jsonOf(runProgram({"devices", "--json"}, {}, environment).out);
        QCOMPARE(listed["devices"], QJsonArray());
        VERIFY_CONTAINS(listed["problem"].toString(), cause);
        QCOMPARE(jsonOf(runProgram({"health", "--json"}, {}, environment).out)["verdict"], "did not run");
    }

    void anOldDriverOrCardIsListedButNotUsed()
    {
        for (const auto& [settings, cause] : {std::pair{"FAKE_CUDA_VERSION=11040", "supports CUDA 11.4"},
                                              {"FAKE_CUDA_DEVICES=35", "compute capability 3.5"}}) {
            const Outcome listed = run("devices --json", settings);
            QCOMPARE(listed.exitCode, 0);
            VERIFY_CONTAINS(jsonOf(listed.out)["devices"][0]["problem"].toString(), cause);
            QCOMPARE(jsonOf(listed.out)["readings"][0]["temperature_celsius"], 61);
            for (const char* command : {quickBench, quickHealth}) {
                const Outcome outcome = run(command, settings);
                QCOMPARE(outcome.exitCode, 3);
                VERIFY_CONTAINS(outcome.err, cause);
            }
        }
    }

    void twoDevicesAreListedEvenIfOneIsInMigMode()
    {
        const QJsonValue json =
            jsonOf(run("devices --json",
                       "FAKE_CUDA_DEVICES=90,86 FAKE_CUDA_VERSION=99000 FAKE_NVML_MIG=0 FAKE_NVML_EXTRA=1")
                       .out);
        const QJsonValue second = json["devices"][1];
        QCOMPARE(names(json["devices"]), (QStringList{"Fake 0", "Fake 1"}));
        QCOMPARE(second["index"], 1);
        QCOMPARE(second["compute_capability"], "8.6");
        QCOMPARE(second["memory_bytes"], 16 << 20);
        QCOMPARE(second["multiprocessors"], 1);
        QCOMPARE(second["peer_access"], QJsonArray{0});
        QCOMPARE(second["attribute_250"], 7);
        QCOMPARE(json["devices"][0]["mig_mode"], 1);
        QVERIFY(json["readings"][0]["utilisation_percent"].isNull());
        QCOMPARE(json["readings"][1]["utilisation_percent"], 41);
        VERIFY_CONTAINS(json["notices"][0]["text"].toString(), "CUDA does not see the Fake 2");
    }

    void whatOnlyNvidiaSmiKnowsIsAskedOfIt()
    {
        const Scratch scratch;
        const QByteArray answer = "\"<gpu><gpu_part_number>" + QByteArray(isWindows ? "%4" : "$4") +
                                  "</gpu_part_number><gpu_fru_part_number>N/A</gpu_fru_part_number></gpu>\"";
        const QString smi =
            isWindows
                ? scratch.write("nvidia-smi.bat",
                                "@echo " + answer.mid(1).chopped(1).replace('<', "^<").replace('>', "^>"))
                : scratch.write("nvidia-smi", "#!/bin/sh\necho " + answer);
        QFile::setPermissions(smi, QFile::permissions(smi) | QFile::ExeOwner);
        const QString path =
            QDir::toNativeSeparators(scratch.path()) + QDir::listSeparator() + qEnvironmentVariable("PATH");
        const QJsonValue second = jsonOf(
            runProgram({"devices", "--json"}, {}, withFakeDriver({"FAKE_CUDA_DEVICES=90,86", "PATH=" + path}))
                .out)["devices"][1];
        QVERIFY(second["pci_address"].isString());
        QCOMPARE(second["gpu_part_number"], second["pci_address"]);
        QVERIFY(second["gpu_fru_part_number"].isUndefined());
    }

    void aGpuThatDoesNotAnswerHidesNoOther()
    {
        const QString settings = "FAKE_CUDA_DEVICES=90,86 FAKE_CUDA_FAIL=cuDeviceGet0=999";
        const Outcome outcome = run("devices --json", settings);
        QCOMPARE(names(jsonOf(outcome.out)["devices"]), QStringList{"Fake 1"});
        VERIFY_CONTAINS(outcome.err, "GPU 0 does not answer");
        QCOMPARE(jsonOf(run(quickBench, settings, {"memory", "peer"}).out)["gpu"]["name"], "Fake 1");
    }

    void withoutNvmlOnlyTheReadingsAreMissing()
    {
        const QString settings = "FAKE_NVML_INIT=18";
        const Outcome listed = run("devices --find", settings, {"warp size"});
        QCOMPARE(listed.out.simplified(), "GPU 0 · Launch limits Warp size 32");
        VERIFY_CONTAINS(listed.err, "version mismatch");
        VERIFY_CONTAINS(run("devices --watch --duration 10ms", settings).out, ",0,N/A,N/A,");
        QCOMPARE(run(quickBench, settings, {"memory"}).exitCode, 0);
        QCOMPARE(run(quickHealth, settings).exitCode, 0);
    }

    void aWatchLogsCsvOrJsonLines()
    {
        const QString settings = "FAKE_CUDA_DEVICES=90,86 FAKE_NVML_THROTTLE=36 FAKE_NVML_PROCESS=/a,\"b";
        const QList<QByteArray> csv =
            run("devices --watch --duration 10ms", settings).out.trimmed().split('\n');
        QCOMPARE(csv.size(), 3);
        QVERIFY(csv[0].startsWith("time,gpu,utilisation_percent,") && csv[0].endsWith(",throttle,processes"));
        VERIFY_CONTAINS(csv[2], "Z,1,41,0,2147483648,8589934592,N/A,N/A,123.5,N/A,61,N/A,N/A,");
        VERIFY_CONTAINS(csv[2], ",power_limit;heat,\"4242:1073741824:/a,\"\"b;");

        const QJsonValue line =
            jsonOf(run("devices --watch --json --device 1 --duration 10ms", settings).out);
        QCOMPARE(line["gpu"], 1);
        QVERIFY(line["fan_percent"].isNull());
        QCOMPARE(line["processes"][0]["name"], "/a,\"b");
        QVERIFY(line["processes"][1]["memory_bytes"].isNull());
    }

    void anInterruptedWatchKeepsItsRun()
    {
        const Scratch scratch;
        QProcess process;
        startProgram(process,
                     {"devices", "--watch", "--json", "--interval", "50ms", "--project", scratch.path("p")},
                     fake({}));
        while (process.peek(1 << 20).count('\n') < 3)
            QVERIFY(process.waitForReadyRead());
        interrupt(process);
        const Outcome outcome = outcomeOf(process);
        QCOMPARE(outcome.exitCode, 130);
        QCOMPARE(Project::open(scratch.path("p")).run(1).result["readings"].toInt(), outcome.out.count('\n'));
    }

#ifdef Q_OS_UNIX
    void aWatchWhoseLogFailsKeepsItsRun()
    {
        const Scratch scratch;
        const Outcome outcome = runScript(R"(env "${@:2}" "$0" devices --watch --project "$1" >/dev/full)",
                                          QStringList{scratch.path("p")} + fake({}));
        QCOMPARE(outcome.exitCode, 1);
        QCOMPARE(Project::open(scratch.path("p")).runs().size(), 1);
    }
#endif

    void benchmarksAreSavedWithEverySample()
    {
        const Scratch scratch;
        const Outcome outcome = run(quickBench, "FAKE_CUDA_DEVICES=90,86 FAKE_CUDA_PEERS=0",
                                    {"peer", "TRIAD", "--device", "1", "--project", scratch.path("p")});
        QCOMPARE(outcome.exitCode, 0);
        const QJsonValue json = jsonOf(outcome.out);
        QCOMPARE(names(json["results"]).join(' '),
                 "peer-to-0 peer-from-0 peer-both-ways-0 copy scale add triad dot");
        const QJsonValue triad = json["results"][6];
        QCOMPARE(triad["unit"], "GB/s");
        QVERIFY(triad["median"].toDouble() > 0 && !triad["samples"].toArray().isEmpty());
        QCOMPARE(triad["clocks_mhz"][0], 2000);
        QCOMPARE(Project::open(scratch.path("p")).run(1).bulk["benchmarks"], json["benchmarks"]);
        VERIFY_CONTAINS(runProgram({"runs", scratch.path("p"), "1"}).out, "no peer access to GPU 0");
    }

    void aFailingBenchmarkDoesNotEndTheSuite_data()
    {
        QTest::addColumn<QString>("settings");
        QTest::addColumn<int>("figureCount");
        QTest::addColumn<QString>("cause");
        QTest::addColumn<int>("exitCode");
        QTest::newRow("fault") << "FAKE_CUDA_FAIL=runDot=719" << 19 << "runDot: error 719" << 1;
        QTest::newRow("work not done") << "FAKE_CUDA_SKIP=runStream" << 15 << "wrong result in copy" << 1;
        QTest::newRow("sum not done") << "FAKE_CUDA_SKIP=runDot" << 19 << "wrong result in dot" << 1;
        QTest::newRow("cannot pin") << "FAKE_CUDA_FAIL=cuMemHostAlloc=2" << 14 << "could not pin" << 3;
        QTest::newRow("watchdog") << "FAKE_CUDA_FAIL=runDot=702" << 19 << "did not run. The display's" << 3;
        QTest::newRow("crash") << "FAKE_CUDA_CRASH=runStream" << 15 << "stopped unexpectedly" << 3;
    }

    void aFailingBenchmarkDoesNotEndTheSuite()
    {
        QFETCH(const QString, settings);

        QFETCH(const QString, cause);
        const Outcome outcome = run(quickBench, settings, {"host-link", "memory", "arithmetic"});
        QTEST(outcome.exitCode, "exitCode");
        VERIFY_CONTAINS(outcome.err, cause);
        const QStringList figures = names(jsonOf(outcome.out)["results"]);
        QTEST(static_cast<int>(figures.size()), "figureCount");
        QCOMPARE(figures.back(), "int8");
    }

    void outOfMemoryIsNoResultAndNoPass()
    {
        for (const char* settings : {"FAKE_CUDA_MIB=1", "FAKE_CUDA_FAIL=cuMemAlloc=2"}) {
            const Outcome bench = run(quickBench, settings, {"memory"});
            QCOMPARE(bench.exitCode, 3);
            QCOMPARE(jsonOf(bench.out)["results"], QJsonArray());
            VERIFY_CONTAINS(bench.err, "Close other programs");
            const Outcome health = run(quickHealth, settings);
            QCOMPARE(health.exitCode, 3);
            QCOMPARE(jsonOf(health.out)["verdict"], "did not run");
        }
    }

    void anotherProcessIsFlagged()
    {
        VERIFY_CONTAINS(run(quickBench, "FAKE_NVML_PROCESS=miner", {"memory"}).err,
                        "shared with miner (PID 4242).");
        VERIFY_CONTAINS(run(quickHealth, "FAKE_NVML_PROCESS=miner").err, "shared with miner (PID 4242).");
    }

    void theVerdictMatchesTheExitCode_data()
    {
        QTest::addColumn<QString>("fault");
        QTest::addColumn<QString>("settings");
        QTest::addColumn<int>("exitCode");
        QTest::addColumn<QString>("reason");
        QTest::newRow("sound") << "none" << "" << 0 << "Every result was right";
        QTest::newRow("planted in memory")
            << "memory" << "" << 1 << "1 word was wrong, in: Zeros and ones. That is";
        QTest::newRow("planted in compute") << "compute" << "" << 1 << "1 word was wrong, in: FP32. That is";
        QTest::newRow("work not done")
            << "none" << "FAKE_CUDA_SKIP=runTensorCores" << 1 << "in: Tensor cores, BF16 tensor cores";
        QTest::newRow("fault under load")
            << "none" << "FAKE_CUDA_FAIL=runChains=214" << 1 << "hardware fault";
        QTest::newRow("ECC") << "none" << "FAKE_NVML_ECC=1" << 1 << "ECC could not correct";
        QTest::newRow("no kernels") << "none" << "FAKE_CUDA_FAIL=cuModuleLoadData=209" << 3 << "no kernels";
        QTest::newRow("bad PTX") << "none" << "FAKE_CUDA_FAIL=cuModuleLoadData=218" << 3
                                 << "could not compile";
        QTest::newRow("no JIT") << "none" << "FAKE_CUDA_FAIL=cuModuleLoadData=221" << 3
                                << "PTX compiler is missing";
        QTest::newRow("watchdog") << "none" << "FAKE_CUDA_FAIL=runChains=702" << 3 << "watchdog";
        QTest::newRow("unknown") << "none" << "FAKE_CUDA_FAIL=runChains=999" << 3
                                 << "driver reported an error";
        QTest::newRow("crash") << "none" << "FAKE_CUDA_CRASH=runChains" << 3 << "stopped unexpectedly";
        QTest::newRow("no patterns") << "none" << "FAKE_CUDA_SKIP=runPattern" << 1 << "Random bits.";
        QTest::newRow("no checks") << "none" << "FAKE_CUDA_SKIP=compareRepeated" << 1 << "its first check";
    }

    void theVerdictMatchesTheExitCode()
    {
        QFETCH(const QString, fault);
        QFETCH(const QString, settings);
        QFETCH(const QString, reason);
        const Outcome outcome = run(quickHealth, settings, {"--plant-fault", fault});
        QTEST(outcome.exitCode, "exitCode");
        QCOMPARE(jsonOf(outcome.out)["verdict"],
                 (QStringList{"passed", "failed", "", "did not run"}.at(outcome.exitCode)));
        VERIFY_CONTAINS(jsonOf(outcome.out)["result"]["reason"].toString(), reason);
    }

    void aTestStoppedForItsFaultsKeepsThem()
    {
        const Scratch scratch;
        QProcess process;
        process.setReadChannel(QProcess::StandardError);
        startProgram(process, {"health", "--plant-fault", "memory", "--project", scratch.path("p")},
                     fake({}));
        QVERIFY(process.waitForReadyRead());
        interrupt(process);
        QCOMPARE(outcomeOf(process).exitCode, 1);
        QCOMPARE(Project::open(scratch.path("p")).run(1).result["verdict"], "failed");
    }

    void wrongUsageIsRefusedBeforeAnyWork()
    {
        for (const char* arguments :
             {"devices 0", "devices --interval 1", "devices --watch --interval 1ms", "devices --device cpu",
              "bench nonsense", "bench memory --device cpu", "bench --effort x", "bench --effort nan",
              "health --duration soon", "health --duration 0.5", "health --plant-fault fan"})
            QVERIFY2(run(arguments, "FAKE_CUDA_DEVICES=").exitCode == 2, arguments);
        VERIFY_CONTAINS(run("bench --list", "FAKE_CUDA_DEVICES=").out, "roofline");
    }

    void theAlignmentBenchmarkNeedsNoGpu()
    {
        const Outcome outcome = run(quickBench, "FAKE_CUDA_DEVICES=", {"--device", "cpu"});
        QCOMPARE(outcome.exitCode, 0);
        QCOMPARE(names(jsonOf(outcome.out)["results"]), QStringList{"align-cpu"});
    }
};

QTEST_GUILESS_MAIN(GpuCommandsTest)
#include "tst_gpu_commands.moc"
