// The real tracer and recorder, with a fake CUPTI and a program that plays the driver.

#include "core/trace/describe.h"
#include "core/trace/record/recording.h"
#include "tests/support/program.h"
#include "tests/support/recorded.h"
#include "tests/support/scratch.h"
#include "tests/support/traces.h"

#include <QJsonDocument>
#include <QStandardPaths>
#include <QTest>

#include <csignal>
#include <random>

using namespace warpbench;
using namespace warpbench::test;
using trace::Kind;

class TraceCommandTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { qputenv("WARPBENCH_CUPTI", qPrintable(fakeCuptiPath())); }
    void init() { QFile::remove(m_file); }

    void callsAreRecordedWithTheirArgumentsAndResults()
    {
        const Outcome outcome = record("start calls", {"--arguments"});
        QCOMPARE(outcome.exitCode, 5);
        VERIFY_CONTAINS(outcome.err, "4 calls (1 failed), 1 kernel and 0 copies");
        const SavedTrace saved(m_file);
        QCOMPARE(saved.notices(), "");
        QCOMPARE(linesOf(saved.trace, Kind::RuntimeCall),
                 (QStringList{"cudaMalloc(*devPtr=0xabc000, size=4096)",
                              "cudaMemcpy(dst=0xabc000, src=NULL, count=12, kind=cudaMemcpyHostToDevice) "
                              "cudaErrorInvalidValue",
                              "cudaLaunchKernel(func=0x10, gridDim={4, 2, 1}, blockDim={128, 1, 1}, "
                              "args=NULL, sharedMem=64, stream=NULL)"}));
        QCOMPARE(linesOf(saved.trace, Kind::DriverCall), QStringList{"cuMemFree_v2(dptr=0xabc000)"});
        QCOMPARE(linesOf(saved.trace, Kind::Kernel),
                 QStringList{"scale(grid 4×2, block 128, 16 registers, 64 B shared)"});
        QCOMPARE(linkedTo(saved.trace, eventsOf(saved.trace, Kind::Kernel)[0]),
                 std::vector{eventsOf(saved.trace, Kind::RuntimeCall)[2]});
        QCOMPARE(saved.trace.processes[0].name, QFileInfo(fakeProgramPath()).fileName());

        record("start calls");
        QCOMPARE(linesOf(SavedTrace(m_file).trace, Kind::DriverCall), QStringList{"cuMemFree_v2"});
    }

    void queriesAreLeftOutUnlessTheyFail()
    {
        record("start queries");
        const QStringList kept = linesOf(SavedTrace(m_file).trace, Kind::RuntimeCall);
        QCOMPARE(kept.count("cudaGetDevice cudaErrorInvalidValue"), 1);
        QCOMPARE_LT(kept.size(), 10); // On a busy machine, another may have been slow.
        VERIFY_CONTAINS(runProgram({"trace", "summary", m_file}).out, "only ask a question");
        record("start queries", {"--all-calls"});
        QCOMPARE(linesOf(SavedTrace(m_file).trace, Kind::RuntimeCall).size(), 100);
    }

    void onlyTheProfilersRangesAreRecorded()
    {
        record("start calls push on operator pop push off many pop on once off many", {"--profiler-range"});
        const SavedTrace saved(m_file);
        QCOMPARE(saved.notices(), "");
        QCOMPARE(linesOf(saved.trace, Kind::RuntimeCall), QStringList(2, "cudaLaunchKernel"));
        QCOMPARE(saved.run.result["kernels"], 2);
        QCOMPARE(saved.run.result["ranges"], 2);
        record("start calls", {"--profiler-range"});
        VERIFY_CONTAINS(SavedTrace(m_file).notices(), "must call cudaProfilerStart");
    }

    void aDelayAndADurationChooseThePart()
    {
        record("start calls", {"--delay", "10m"});
        VERIFY_CONTAINS(SavedTrace(m_file).notices(), "Nothing was recorded");
        record("start sleep once", {"--delay", "0.2s"});
        QCOMPARE(SavedTrace(m_file).run.result["kernels"], 1);
        QCOMPARE(record("start sleep many", {"--duration", "0.2s"}).exitCode, 5);
        QCOMPARE(SavedTrace(m_file).run.result["kernels"], 0);
    }

    void operatorsAndRanksAreRecorded()
    {
        record("start operator", {"--operators", "--env", "RANK=3", "--env", "WORLD_SIZE=8"});
        const SavedTrace saved(m_file);
        QCOMPARE(saved.notices().count('\n'), 0);
        VERIFY_CONTAINS(saved.notices(), "1 of 8 ranks");
        QCOMPARE(saved.run.bulk["operators"][0]["name"], "aten::mm");
        QCOMPARE(saved.run.bulk["operators"][0]["inputs"], "2×3, 3×5");
        QCOMPARE(saved.run.bulk["range_tree"][0]["name"], "forward");
        QCOMPARE(saved.trace.processes[0].rank, 3);
    }

    /// With a stand-in for PyTorch, and a sitecustomize of the user's own.
    void theOperatorHookLeavesPythonAsItWas()
    {
        const QString python = QStandardPaths::findExecutable("python3");
        if (isWindows || python.isEmpty())
            QSKIP("It needs Python on Linux.");
        const Outcome outcome = runProgram(
            {"trace", "record", "--operators", "-o", m_file, "--env",
             "PYTHONPATH=" + dataPath("../fakes/python"), "--", python, "-B", "-c",
             "import torch; torch.autograd.profiler._enable_profiler(); torch.cuda.synchronize()"});
        QCOMPARE(outcome.out.simplified(), "customised marking unmarked profiling synchronised");
    }

    void anotherToolsTracesAreComparedDirectly()
    {
        const QString before = dataPath("traces/01_before.json");
        const QString after = m_scratch.write("after.json", readFile(dataPath("traces/01_after.json")));
        const Outcome faster = runProgram({"compare", "--json", "--fail-if-slower", "3", before, after});
        QCOMPARE(faster.exitCode, 0);
        QCOMPARE(jsonOf(faster).value("verdict")["direction"], "faster");
        QCOMPARE(runProgram({"compare", "--fail-if-slower", "3", after, before}).exitCode, 1);
        QVERIFY(runProgram({"compare", before, after, "--force", "-o", after}).exitCode != 0);
        QCOMPARE(readFile(after), readFile(dataPath("traces/01_after.json")));
    }

    void wildPointersAndUnknownFunctionsDoNoHarm()
    {
        QCOMPARE(record(isWindows ? "start odd" : "start odd cancel", {"-a"}).exitCode, 5);
        const SavedTrace saved(m_file);
        QCOMPARE(linesOf(saved.trace, Kind::RuntimeCall),
                 (QStringList{"cudaLaunchKernelExC(*config={gridDim={2, 1, 1}, blockDim={32, 1, 1}, "
                              "dynamicSmemBytes=0, stream=NULL, "
                              "attrs=NULL, numAttrs=0}, func=NULL, args=NULL)",
                              "cudaLaunchKernelExC(config=0x8, func=NULL, args=NULL)",
                              "cudaGetDeviceProperties(*prop={name=\"\", totalGlobalMem=1024}, device=0)"}));
        QCOMPARE(linesOf(saved.trace, Kind::DriverCall),
                 (QStringList{R"(cuModuleLoad(module=0x18, fname="a \x22b\x22\x0a.cubin"))",
                              "cuModuleLoad(module=0x18, fname=0x8)", "cuFromTheFuture"}));
    }

    void rangesNeedNoCuda()
    {
        record("ranges");
        QCOMPARE(linesOf(SavedTrace(m_file).trace, Kind::Range),
                 (QStringList{"outer", "größe", "library: left open never ended", "mark"}));
    }

    /// The last kernel is still with CUPTI when the program ends.
    void nothingIsLostAtTheEnd()
    {
        QCOMPARE(record(isWindows ? "start threads calls exit-process" : "start threads calls").exitCode, 5);
        const SavedTrace saved(m_file);
        QCOMPARE(saved.notices(), "");
        QCOMPARE(saved.run.result["calls"], 20'004);
        QCOMPARE(saved.run.result["kernels"], 20'001);
    }

#ifdef Q_OS_UNIX
    void theDriversVersionChoosesCupti()
    {
        const auto complaintUnder = [this](const QString& version) {
            return runProgram({"trace", "record", "-o", m_file, "env", "WARPBENCH_CUPTI=/nowhere/13",
                               fakeProgramPath(), "driver", "start", "calls"},
                              {}, withFakeDriver({"FAKE_CUDA_VERSION=" + version}))
                .err;
        };
        VERIFY_CONTAINS(complaintUnder("12090"), "4 calls");
        VERIFY_CONTAINS(complaintUnder("13000"), "/nowhere/13");
    }

    void aGpuBeforeTuringGetsCupti12()
    {
        const auto cuptiFor = [this](const QString& gpus) {
            return runProgram({"trace", "record", "-o", m_file, "--force", "printenv", "WARPBENCH_CUPTI"}, {},
                              withFakeDriver({"WARPBENCH_CUPTI=", "FAKE_CUDA_DEVICES=" + gpus}))
                .out;
        };
        VERIFY_CONTAINS(cuptiFor("l4,gtx-1080"), "libcupti.so.12");
        VERIFY_CONTAINS(cuptiFor("t4"), "libcupti.so." QT_STRINGIFY(WARPBENCH_CUDA_MAJOR));
    }

    void threadsAndProcessesAreKeptApart()
    {
        const Outcome outcome = runProgram(
            {"trace", "record", "--json", "-o", m_file, "sh", "-c",
             R"("$0" start close-files threads fork calls & "$0" start many; wait)", fakeProgramPath()});
        const QJsonObject json = jsonOf(outcome);
        QCOMPARE(json["calls"], 25'005);
        QCOMPARE(json["kernels"], 25'001);
        QCOMPARE(json["dropped"], 0);
        const SavedTrace saved(m_file);
        QCOMPARE(saved.notices(), "");
        QCOMPARE(saved.trace.processes.size(), 3);
        QCOMPARE(std::ranges::count(saved.trace.lanes, trace::Lane::Type::Calls, &trace::Lane::type), 7);
    }
#endif

    void aKilledProgramLeavesTheCallThatItDiedIn()
    {
        const Outcome outcome = record("start many die", {"-a"});
        QCOMPARE(outcome.exitCode, isWindows ? -1 : 128 + 9);
        const SavedTrace saved(m_file);
        VERIFY_CONTAINS(saved.notices(), isWindows ? "status 0xC0000005 (access violation)" : "signal 9");
        VERIFY_CONTAINS(saved.notices(), "1 process did not end in the usual way");
        QCOMPARE(saved.run.result["calls"], 5001);
        QCOMPARE(linesOf(saved.trace, Kind::RuntimeCall).back(),
                 "cudaStreamSynchronize(stream=0x20) never returned");
    }

#ifdef Q_OS_UNIX
    void aSignalToTheRecorderStopsTheProgramAndKeepsTheTrace()
    {
        QProcess process;
        startProgram(process, {"trace", "record", "-o", m_file, "sh", "-c", R"("$0" start calls hang & wait)",
                               fakeProgramPath()});
        QVERIFY(process.waitForReadyRead());
        kill(static_cast<pid_t>(process.processId()), SIGUSR1);
        process.terminate();
        QCOMPARE(outcomeOf(process).exitCode, 128 + SIGTERM);
        const SavedTrace saved(m_file);
        QCOMPARE(saved.run.result["calls"], 5);
        QVERIFY(
            !readFile(QString("/proc/%1/cmdline").arg(saved.trace.processes[0].id)).contains("fake_program"));
    }

    void whatAKilledRecorderLeavesOpensHoweverItIsCutOrDamaged()
    {
        const Scratch scratch;
        runProgram({"trace", "record", "-a", "-o", scratch.path("t"), "sh", "-c",
                    R"("$0" start ranges calls odd calls; kill -9 $PPID)", fakeProgramPath()});
        const QString folder = scratch.path(QDir(scratch.path()).entryList({"t.recording-*"}).value(0));
        QCOMPARE(QJsonDocument::fromJson(runProgram({"trace", "summary", "--json", folder}).out)["calls"],
                 14);

        const QString name = QDir(folder).entryList(QDir::Files).value(0);
        const QByteArray whole = readFile(folder + '/' + name);
        const Scratch copy;
        std::size_t before = 0;
        for (qsizetype size = 0; size < whole.size(); size += 29) {
            copy.write(name, whole.left(size));
            const std::size_t calls =
                eventsOf(trace::readRecording(copy.path(), {}), Kind::RuntimeCall).size();
            QVERIFY(std::exchange(before, calls) <= calls);
        }
        QCOMPARE(before, 9);
        std::mt19937 random(1); // NOLINT(cert-msc51-cpp)
        for (int round = 0; round < 500; ++round) {
            QByteArray damaged = whole;
            for (int flip = 0; flip < 4; ++flip)
                damaged[static_cast<qsizetype>(4096 + random() % 2500)] = static_cast<char>(random());
            copy.write(name, damaged);
            QVERIFY(trace::readRecording(copy.path(), {}).events.size() < 40);
        }
    }

    void aTraceThatCannotBeSavedLeavesItsRecording()
    {
        const Scratch scratch;
        const Outcome outcome =
            runProgram({"trace", "record", "-o", scratch.path("t"), "sh", "-c",
                        R"("$0" start calls; mkdir "$1")", fakeProgramPath(), scratch.path("t")});
        QCOMPARE(outcome.exitCode, 1);
        const QString folder = outcome.err.section("still in ", 1).section(',', 0, 0);
        QCOMPARE(eventsOf(trace::readRecording(folder, {}), Kind::Kernel).size(), 1);
    }

    void aFullDiskCostsRecordsAndNotTheProgram()
    {
        const Outcome outcome = runProgram({"trace", "record", "-o", m_file, "bash", "-c",
                                            R"(ulimit -f 64; exec "$0" start many)", fakeProgramPath()});
        QCOMPARE(outcome.exitCode, 5);
        VERIFY_CONTAINS(outcome.err, "records were lost");
        const QJsonObject result = SavedTrace(m_file).run.result;
        QVERIFY(result["calls"].toInt() > 100);
        QCOMPARE(result["calls"].toInt() + result["kernels"].toInt() + result["dropped"].toInt(), 10'000);
    }
#endif

    void eachObstacleIsExplained_data()
    {
        QTest::addColumn<QString>("steps");
        QTest::addColumn<QString>("setting");
        QTest::addColumn<QString>("explanation");
        QTest::newRow("no CUPTI") << "start calls" << "WARPBENCH_CUPTI=/nowhere/libcupti.so"
                                  << "CUPTI library could not be loaded";
        QTest::newRow("clash") << "start calls" << "FAKE_CUPTI_HOLDER=Nsight"
                               << (WARPBENCH_CUDA_MAJOR >= 13 ? "another profiler (Nsight)"
                                                              : "another profiler");
        QTest::newRow("other injection")
            << "start" << "CUDA_INJECTION64_PATH=other.so" << "(other.so) was left out";
        QTest::newRow("old driver") << "start calls" << "FAKE_CUPTI_REFUSES=1" << "driver is probably older";
        QTest::newRow("lost") << "start calls" << "FAKE_CUPTI_DROPPED=12" << "12 records were lost";
        QTest::newRow("fault") << "start fault" << "A=1" << "The kernel faulty did not finish";
        QTest::newRow("no CUDA") << "calls" << "A=1" << "never started CUDA";
    }

    void eachObstacleIsExplained()
    {
        QFETCH(const QString, steps);
        QFETCH(const QString, setting);
        QFETCH(const QString, explanation);
        const Outcome outcome = record(steps, {}, {setting});
        QCOMPARE(outcome.exitCode, 5);
        VERIFY_CONTAINS(outcome.err, explanation);
        VERIFY_CONTAINS(runProgram({"trace", "summary", m_file}).out.simplified(), explanation);
    }

#ifdef Q_OS_UNIX
    void theProgramKeepsItsStreamsArgumentsAndSecrets()
    {
        const Outcome outcome =
            runProgram({"trace", "record", "--quiet", "--env", "TOKEN=hunter2", "--folder", "/", "-o", m_file,
                        "--", "sh", "-c", R"(cat; echo "$TOKEN $PWD $1" >&2)", "sh", "--json; $(x)"},
                       "input");
        QCOMPARE(outcome.out, "input");
        QCOMPARE(outcome.err, "hunter2 / --json; $(x)\n");
        QVERIFY(!readFile(m_file).contains("hunter2"));
        QVERIFY(!m_scratch.fileNames().join(' ').contains("recording"));
    }
#endif

    void aTraceGoesIntoAProjectAndOutAsText()
    {
        const Scratch scratch;
        const QString project = scratch.path("p.wbproj");
        record("start calls", {"--project", project});
        record("start many", {"--project", project});
        const auto callsIn = [](const QStringList& arguments) {
            return QJsonDocument::fromJson(
                       runProgram(QStringList{"trace", "summary", "--json"} + arguments).out)["calls"]
                .toInt(-1);
        };
        QCOMPARE(callsIn({project}), 5000);
        QCOMPARE(callsIn({project, "--run", "1"}), 4);
        VERIFY_CONTAINS(runProgram({"runs", project, "1"}).out, "cudaErrorInvalidValue");
        QCOMPARE(
            runProgram({"trace", "export", project, "--run", "1", "-o", scratch.path("t.json")}).exitCode, 0);
        QCOMPARE(
            runProgram({"trace", "export", scratch.path("t.json"), "-o", scratch.path("t.wbtrace")}).exitCode,
            0);
        QCOMPARE(callsIn({scratch.path("t.wbtrace")}), 4);
        QCOMPARE(runProgram({"trace", "export", scratch.path("t.wbtrace"), "--format", "csv", "-o", "-"})
                     .out.count('\n'),
                 6);

        const QByteArray before = readFile(project);
        VERIFY_CONTAINS(runProgram({"trace", "record", "-o", project, "true"}).err, "is a project");
        QCOMPARE(readFile(project), before);
        const Outcome cut =
            runProgram({"trace", "summary", scratch.write("cut.wbtrace", before.left(before.size() / 2))});
        QCOMPARE(cut.exitCode, 1);
        VERIFY_CONTAINS(cut.err, "cut.wbtrace is damaged");
    }

    void wrongUsageIsRefused_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<int>("exitCode");
        QTest::addColumn<QString>("message");
        const QString script = m_scratch.write("script.py", "print()");
        const auto row = [](const QStringList& arguments, int exitCode, const char* message) {
            QTest::newRow(message) << arguments << exitCode << message;
        };
        row({}, 2, "record, summary or export");
        row({"record"}, 2, "Give the program");
        row({"record", "--env", "A", "true"}, 2, "NAME=VALUE");
        row({"record", "-o", script, "python3", script}, 2, "script.py is an input");
        row({"record", "-o", m_file, "no-such-program"}, 1, "no such program");
        row({"record", "-o", m_file, script}, 1, "not marked as executable");
        row({"record", "-o", "/nowhere/t", "true"}, 1, "folder does not exist");
        row({"summary", m_file}, 1, "no such file");
        row({"summary", script}, 1, "not a trace");
        row({"summary", m_scratch.write("a.nsys-rep", "x")}, 1, "nsys export");
        row({"export", script, "-o", "t.txt"}, 2, ".json or .csv");
        row({"export", script, "--format", "csv", "-o", script}, 2, "would destroy it");
    }

    void wrongUsageIsRefused()
    {
        QFETCH(const QStringList, arguments);
        QFETCH(const int, exitCode);
        QFETCH(const QString, message);
        const Outcome outcome = runProgram(QStringList{"trace"} + arguments);
        QCOMPARE(outcome.exitCode, exitCode);
        VERIFY_CONTAINS(outcome.err, message);
        QVERIFY(!QFile::exists(m_file));
    }

    void theDoctorKnowsTheCommonFailures()
    {
        for (const std::uint16_t code : {1, 2, 101, 209, 400, 700, 716, 719}) {
            for (const Kind kind : {Kind::RuntimeCall, Kind::DriverCall}) {
                const QString text = trace::errorTextOf("aCall", trace::resultName(kind, code));
                QVERIFY2(
                    runProgram({"doctor", "--log", "-"}, text.toUtf8()).out.contains("aCall failed with"),
                    qPrintable(text));
            }
        }
    }

    void ranksAndRunsAreExportedAndReported()
    {
        const Scratch scratch;
        const QStringList ranks{dataPath("traces/11_rank0.json"), dataPath("traces/11_rank1.json")};
        const QString copy = scratch.path("copy.wbtrace");
        QCOMPARE(runProgram(QStringList{"trace", "export", "-o", m_file} + ranks).exitCode, 0);
        QCOMPARE(runProgram({"trace", "export", m_file, "--run", "1", "-o", copy}).exitCode, 0);
        QCOMPARE(SavedTrace(copy).run.bulk["straggler"], 1);
        QCOMPARE(SavedTrace(copy).trace.worldSize, 2);
        QCOMPARE(runProgram({"trace", "export", copy, "-o", copy}).exitCode, 2);

        VERIFY_CONTAINS(runProgram(QStringList{"report", "--format", "md"} + ranks).out,
                        "Rank 1 is the straggler");
        const QString own = scratch.write("own.json", readFile(ranks.front()));
        QCOMPARE(runProgram({"report", own, "-o", own}).exitCode, 2);
    }

    void aJobIsTracedWithItsPhases()
    {
        QCOMPARE(runProgram({"bench", "--device", "cpu", "--trace", m_file, "--project", m_file}).exitCode,
                 2);
        QCOMPARE(runProgram({"align", "--example", "-C", "--summary", "--trace", m_file}).exitCode, 0);
        QVERIFY(linesOf(SavedTrace(m_file).trace, Kind::Range).contains("Find matches"));
    }

private:
    Outcome record(const QString& steps, const QStringList& options = {},
                   const QStringList& environment = {}) const
    {
        return runProgram(QStringList{"trace", "record", "-o", m_file} + options +
                              QStringList{"--", fakeProgramPath()} + steps.split(' '),
                          {}, environment);
    }

    Scratch m_scratch;
    QString m_file = m_scratch.path("my trace.wbtrace");
};

QTEST_GUILESS_MAIN(TraceCommandTest)
#include "tst_trace_command.moc"
