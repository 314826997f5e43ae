#include "tests/support/program.h"
#include "tests/support/scratch.h"
#include "tests/support/toolchain.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace warpbench::test;

namespace {

QJsonValue firstFinding(const Outcome& outcome)
{
    return QJsonDocument::fromJson(outcome.out)["findings"][0];
}

} // namespace

class DoctorCommandTest : public QObject {
    Q_OBJECT

private slots:
    void aLogAloneIgnoresThisMachine()
    {
        const Outcome outcome =
            runProgram({"doctor", "--log", "-", "--json"}, "Torch not compiled with CUDA enabled",
                       withFakeDriver({"FAKE_CUDA_HANG=1"}));
        QCOMPARE(outcome.exitCode, 1);
        const QJsonValue finding = firstFinding(outcome);
        QCOMPARE(finding["cause"], "cpu-only-build");
        QCOMPARE(finding["severity"], "error");
        QCOMPARE(finding["evidence"], QJsonArray{"Torch not compiled with CUDA enabled"});
        QVERIFY(finding["summary"].isString() && finding["fixes"][0]["risk"] == "low");
        QCOMPARE(runProgram({"doctor", "--log", "-"}, "all is well").exitCode, 0);
        VERIFY_CONTAINS(runProgram({"doctor", "--log", "-"}).err, "is empty");
    }

    void anAnswerSettlesTheQuestion()
    {
        const Scratch scratch;
        const QStringList job{"doctor", "--json", "--log",
                              scratch.write("log", "no kernel image is available")};
        const QByteArray answer = "Driver Version: 580.65\nNVIDIA GeForce GTX 1080\n";
        VERIFY_CONTAINS(firstFinding(runProgram(job))["check"].toString(), "nvidia-smi");
        for (const Outcome& outcome :
             {runProgram(job + QStringList{"--answer", scratch.write("answer", answer)}),
              runProgram(job + QStringList{"--ask"}, answer + ".\n")}) {
            QCOMPARE(firstFinding(outcome)["cause"], "binary-dropped-gpu");
            QCOMPARE(firstFinding(outcome)["certain"], true);
        }
        VERIFY_CONTAINS(runProgram(job + QStringList{"--answer", scratch.write("other", "Monday")}).err,
                        "does not settle");
    }

    void theTestLaunchTellsWhatIsWrong_data()
    {
        QTest::addColumn<QString>("cause");
        for (const auto& [settings, cause] : {std::pair{"FAKE_CUDA_FAIL=cuInit=34", "stub-libcuda-loaded"},
                                              {"FAKE_CUDA_FAIL=cuInit=802", "fabric-manager-not-running"},
                                              {"FAKE_CUDA_HANG=1", "gpu-lost"},
                                              {"FAKE_CUDA_CRASH=writeMark", "launch-failed"},
                                              {"FAKE_CUDA_SKIP=writeMark", "launch-failed"}})
            QTest::newRow(settings) << cause;
    }

    void theTestLaunchTellsWhatIsWrong()
    {
        QFETCH(const QString, cause);
        const QString timeout = cause == "gpu-lost" ? "1" : "60";
        const Outcome outcome = runProgram({"doctor", "--json", "--timeout", timeout}, {},
                                           withFakeDriver({QTest::currentDataTag()}));
        QCOMPARE(outcome.exitCode, 1);
        QCOMPARE(firstFinding(outcome)["cause"], cause);
    }

    void aWorkingMachineIsSavedAndDiagnosedElsewhere()
    {
        const Scratch scratch;
        const Outcome here =
            runProgram({"doctor", "--save-snapshot", scratch.path("s"), "--project", scratch.path("p")}, {},
                       withFakeDriver());
        QCOMPARE(here.exitCode, 0);
        VERIFY_CONTAINS(here.out, "A test kernel ran on Fake 0");
        const QByteArray saved = runProgram({"runs", scratch.path("p"), "1"}).out;
        VERIFY_CONTAINS(saved, "A test kernel ran on Fake 0");
        VERIFY_CONTAINS(saved.left(saved.indexOf("\nCompatibility")), "[none]");
        const Outcome there = runProgram({"doctor", "--json", "--snapshot", scratch.path("s"), "--log", "-"},
                                         "no kernel image is available");
        QCOMPARE(firstFinding(there)["cause"], "binary-too-old-for-gpu");
        VERIFY_CONTAINS(firstFinding(there)["summary"].toString(), "capability 9.0");
    }

#ifdef Q_OS_UNIX
    void aLauncherMakesTheProgramRunAndCanBeUndone()
    {
        const Scratch scratch;
        const QString folder = scratch.path("it's $(here)");
        const QString library =
            compile("gcc", "int cudaFree(void) { return 7; }", folder + "/lib/libcudart.so.99",
                    {"-shared", "-Wl,-soname,libcudart.so.99"});
        const QString program = compile("gcc", "int cudaFree(void); int main(void) { return cudaFree(); }",
                                        folder + "/app", {library});
        const QStringList environment = withFakeDriver({"WARPBENCH_DATA=" + scratch.path("data")});
        const QStringList apply{"doctor", "--program", program, "--apply", "1"};
        QCOMPARE(runProgram(apply, "n\n", environment).exitCode, 130);
        QCOMPARE(QDir(folder).entryList(QDir::Files), QStringList{"app"});

        const Outcome applied = runProgram(apply, "y\n", environment);
        VERIFY_CONTAINS(applied.out, "It worked");
        QCOMPARE(applied.exitCode, 0);
        QCOMPARE(runScript(R"("$1")", {program + "-cuda.sh"}).exitCode, 7);
        QCOMPARE(runProgram({"doctor", "--undo", "1"}, {}, environment).exitCode, 0);
        QCOMPARE(QDir(folder).entryList(QDir::Files), QStringList{"app"});
        VERIFY_CONTAINS(runProgram({"doctor", "--journal"}, {}, environment).out, "Undone");
    }
#endif

    void badInputIsNamed()
    {
        const Scratch scratch;
        for (const char* option : {"--program", "--snapshot"}) {
            const Outcome outcome = runProgram({"doctor", option, scratch.write("odd file", "\177ELF")});
            QCOMPARE(outcome.exitCode, 1);
            VERIFY_CONTAINS(outcome.err, "odd file");
        }
        QCOMPARE(runProgram({"doctor", "--log", scratch.path("odd file"), "--save-snapshot",
                             scratch.path("odd file")})
                     .exitCode,
                 2);
        VERIFY_CONTAINS(runProgram({"bench"}, {}, withFakeDriver({"FAKE_CUDA_DEVICES="})).err,
                        "'warpbench doctor'");
    }
};

QTEST_GUILESS_MAIN(DoctorCommandTest)
#include "tst_doctor_command.moc"
