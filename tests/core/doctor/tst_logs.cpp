// data/doctor-logs.jsonl is model-written and model-labelled, after the public reports that it cites. So is
// data/doctor-shapes.tsv, whose rows are a cause and the lines of a log.

#include "core/base/system.h"
#include "core/doctor/describe.h"
#include "core/doctor/doctor_job.h"
#include "core/doctor/log/log_reader.h"
#include "core/doctor/rules/rulebook.h"
#include "core/doctor/rules/versions.h"
#include "core/doctor/rules/wording.h"
#include "tests/support/program.h"
#include "tests/support/recorded.h"
#include "tests/support/scratch.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QStringEncoder>
#include <QTest>

using namespace warpbench;
using namespace warpbench::doctor;
using namespace warpbench::test;

namespace {

QList<Finding> findingsIn(const QByteArray& log)
{
    Snapshot snapshot;
    snapshot.facts = readLog(log);
    return diagnose(snapshot);
}

/// As a terminal or a CI service would have changed it. Lines break anywhere but inside a number.
QByteArray pasted(const QByteArray& log, qsizetype width, const QByteArray& before, const QByteArray& after)
{
    const auto isInNumber = [](char c) { return (c >= '0' && c <= '9') || c == '.'; };
    const QByteArray noise =
        QByteArray(
            "[ 42%] Building CUDA object src/CMakeFiles/app.dir/kernel.cu.o\nstep 7, loss 0.35, error 35\n")
            .repeated(20);
    QByteArray text;
    for (QByteArray line : (noise + log + '\n' + noise).split('\n')) {
        while (!line.isEmpty()) {
            qsizetype length = std::min(width, line.size());
            while (length < line.size() && isInNumber(line[length - 1]) && isInNumber(line[length]))
                ++length;
            text += before + line.left(length) + after;
            line.remove(0, length);
        }
    }
    return text;
}

QString commandsIn(const Finding& finding)
{
    QStringList commands;
    for (const Fix& fix : finding.fixes)
        commands << fix.commands;
    return commands.join('\n');
}

QString stackIn(const QByteArray& log)
{
    Snapshot snapshot;
    snapshot.facts = readLog(log);
    const QList<StackLink> stack = stackOf(snapshot, diagnose(snapshot));
    return stack[1].value + ", " + stack[2].value + ", " + stack[3].value;
}

QString infVerdict(const QByteArray& inf)
{
    Snapshot snapshot;
    snapshot.facts = readLog("Device Key: Enum\\PCI\\VEN_10DE&DEV_0A70&SUBSYS_12D21043&REV_A2");
    checkInf("%X% = S, PCI\\VEN_10DE&DEV_0001\r\n" + inf, "nv.inf", snapshot.facts);
    const Finding finding = diagnose(snapshot).front();
    return finding.cause + ": " + finding.evidence.front();
}

} // namespace

class LogsTest : public QObject {
    Q_OBJECT

private slots:
    void theCauseComesFirstHoweverItWasPasted_data()
    {
        QTest::addColumn<QByteArray>("log");
        QTest::addColumn<QString>("cause");
        for (const QByteArray& line : readFile(dataPath("doctor-logs.jsonl")).trimmed().split('\n')) {
            const QJsonDocument json = QJsonDocument::fromJson(line);
            QTest::newRow(qPrintable(json["id"].toString()))
                << json["log"].toString().toUtf8() << json["cause"].toString();
        }
    }

    void theCauseComesFirstHoweverItWasPasted()
    {
        QFETCH(const QByteArray, log);
        const Finding first = findingsIn(log).front();
        QTEST(first.cause, "cause");
        QVERIFY(first.cause == "none" || (!first.evidence.isEmpty() && !first.fixes.isEmpty()));
        QCOMPARE(first.check.isEmpty(), first.isCertain);
        QTEST(findingsIn(pasted(log, 80, "2026-01-02T03:04:05.678Z ", "\r\n")).front().cause, "cause");
        QTEST(findingsIn(pasted(log, 37, "\x1b[1;31m", "\x1b[0m\n")).front().cause, "cause");
        QTEST(findingsIn(pasted(log, 200, "#12 3.456 │ ", " │\n")).front().cause, "cause");
    }

    void aSnapshotKeepsTheCause_data() { theCauseComesFirstHoweverItWasPasted_data(); }

    void aSnapshotKeepsTheCause()
    {
        QFETCH(const QByteArray, log);
        const Scratch scratch;
        Snapshot snapshot;
        snapshot.facts = readLog(log);
        saveSnapshot(snapshot, {scratch.path("s.json")});
        QTEST(diagnose(loadSnapshot(scratch.path("s.json"))).front().cause, "cause");
    }

    void shapesAreReadInAnyWording_data()
    {
        QTest::addColumn<QByteArray>("log");
        QTest::addColumn<QString>("cause");
        for (const QByteArray& line : readFile(dataPath("doctor-shapes.tsv")).trimmed().split('\n')) {
            const QByteArrayList cells = line.split('\t');
            QTest::newRow(cells[1].left(70).constData()) << cells.mid(1).join('\n') << QString(cells[0]);
        }
    }

    void shapesAreReadInAnyWording()
    {
        QFETCH(const QByteArray, log);
        const Finding first = findingsIn(log).front();
        QTEST(first.cause, "cause");
        QVERIFY(!first.evidence.isEmpty());
        QVERIFY(first.cause == "none" ||
                std::ranges::any_of(first.fixes, [](const Fix& fix) { return !fix.commands.isEmpty(); }));
        QTEST(findingsIn(pasted(log, 400, "2026-01-02T03:04:05.678Z \x1b[31m", "\r\n")).front().cause,
              "cause");
        QTEST(findingsIn("### Steps\n```\n" + pasted(log, 400, "> ", "\n") + "```\nThanks!").front().cause,
              "cause");
    }

    void anUnknownErrorIsShownWithWhatIsKnown()
    {
        const Finding finding =
            findingsIn("TF-TRT Warning: Could not find TensorRT\nstep 1\nstep number 2\nstep number 3\n"
                       "error: cudaGraphLaunch gave cudaErrorLossyQuery\nmake: *** [all] Error 1")
                .front();
        QCOMPARE(finding.cause, "unexplained");
        VERIFY_CONTAINS(finding.summary, "cudaErrorLossyQuery from cudaGraphLaunch");
        QCOMPARE(finding.evidence.front(), "error: cudaGraphLaunch gave cudaErrorLossyQuery");
        QVERIFY(!finding.isCertain && finding.check.startsWith("nvidia-smi"));
    }

    void aFixFitsTheCardTheDriverAndTheSystem_data()
    {
        QTest::addColumn<QByteArray>("log");
        QTest::addColumn<QString>("command");
        const auto row = [](const char* name, const QByteArray& log, const char* command) {
            QTest::newRow(name) << log << command;
        };
        const QByteArray noKernel =
            "RuntimeError: CUDA error: no kernel image is available\n/lib/python3.11/site-packages/";
        row("a new card", noKernel + "\ntorch 2.5.1+cu124\nRTX 5090\nDriver Version: 570.86",
            "python3 -m pip install --force-reinstall torch==2.11.0 torchvision==0.26.0 torchaudio==2.11.0 "
            "--index-url "
            "https://download.pytorch.org/whl/cu128");
        row("an old one, with uv",
            noKernel + "\nuv pip list\ntorch 2.9.1+cu128\nGTX 1080\nDriver Version: 580.65",
            "uv pip install --force-reinstall torch==2.9.1 torchvision==0.24.1 torchaudio==2.9.1 --index-url "
            "https://download.pytorch.org/whl/cu126");
        row("an old driver on Windows",
            "C:\\Users\\a\\Python310\\x.py\ntorch 2.4.1+cpu\nDriver Version: 472.12",
            "python -m pip install --force-reinstall torch==2.4.1 torchvision==0.19.1 torchaudio==2.4.1 "
            "--index-url "
            "https://download.pytorch.org/whl/cu118");
        row("Pascal on Arch", "Arch Linux, GTX 1080\nnvidia-smi: command not found",
            "yay -S nvidia-580xx-dkms");
        row("Ampere on Arch", "Arch Linux, RTX 3080\nnvidia-smi: command not found",
            "sudo pacman -S nvidia-open nvidia-utils");
        row("openSUSE",
            "openSUSE Leap\nerror: unsupported GNU version! gcc versions later than 12 are not supported",
            "sudo zypper install gcc12-c++");
        const QByteArray noCudnn = "ImportError: libcudnn.so.8: cannot open shared object file\n";
        row("cuDNN for a stated CUDA", noCudnn + "- CUDA version: 11.4",
            "python3 -m pip install 'nvidia-cudnn-cu11==8.*'");
        row("cuDNN for a CUDA with no wheel", noCudnn + "**OS:** Ubuntu\n**CUDA:** 10.2",
            "sudo apt install 'libcudnn8=*+cuda10.2*'");
        row("cuDNN 7", "ImportError: libcudnn.so.7: cannot open shared object file\nUbuntu",
            "sudo apt install 'libcudnn7'");
        const QByteArray copies = "/c/envs/ab2/lib/libcudnn.so.8\n/opt/lib/libcudnn.so.9\n/usr/x/lib/"
                                  "libcudnn.so.8\n/c/envs/ab/lib/libcudnn.so.8\n";
        row("the active environment's copy",
            "File \"/c/envs/ab/lib/python3.9/site-packages/m.py\", line 1\n" + noCudnn + copies,
            "export LD_LIBRARY_PATH=/c/envs/ab/lib:\"$LD_LIBRARY_PATH\"");
        row("no other environment's copy", noCudnn + copies,
            "export LD_LIBRARY_PATH=/usr/x/lib:\"$LD_LIBRARY_PATH\"");
        row("Fedora", "6.9.4-200.fc40.x86_64\nfatal error: Python.h: No such file",
            "sudo dnf install gcc gcc-c++ python3-devel");
    }

    void aFixFitsTheCardTheDriverAndTheSystem()
    {
        QFETCH(const QByteArray, log);
        const Finding finding = findingsIn(log).front();
        QTEST(finding.fixes.front().commands.value(0), "command");
        QVERIFY(!finding.fixes.front().text.contains("Ubuntu"));
    }

    void pytorchIsReinstalledOnlyIfItLacksTheCode()
    {
        const QByteArray error = "RuntimeError: CUDA error: no kernel image is available\n";
        QVERIFY(!commandsIn(findingsIn(error + "torch 2.4.1+cu121").front()).contains("torch=="));

        const QByteArray log = error + "RTX 5080\nCUDA:12.8\nPyTorch:2.7.1\n";
        const Finding open = findingsIn(log).front();
        VERIFY_CONTAINS(open.check, "torch.version.cuda");
        QVERIFY(!commandsIn(open).contains("torch=="));
        VERIFY_CONTAINS(commandsIn(findingsIn(log + "torch 2.7.1+cu126 cuda 12.6").front()), "torch==2.7.1");
        for (const char* list : {"", " arch_list(): ['sm_90', 'sm_120']"}) {
            const Finding settled = findingsIn(log + "torch 2.7.1+cu128 cuda 12.8" + list).front();
            QVERIFY(settled.isCertain && settled.verify.isEmpty());
            QCOMPARE(settled.fixes.size(), 1);
            VERIFY_CONTAINS(commandsIn(settled), "TORCH_CUDA_ARCH_LIST=12.0");
        }
        QCOMPARE(findingsIn(error + "GTX 1070\ntorch 2.4.1 arch_list(): ['sm_60', 'sm_90']").front().cause,
                 "binary-dropped-gpu");
    }

    void aBuildIsToldTheArchitectureInItsOwnWay()
    {
        const QByteArray log = "no kernel image is available\nGTX 1070\n";
        QCOMPARE(commandsIn(findingsIn(log).front()), "nvcc -arch=sm_61 ...");
        QCOMPARE(commandsIn(findingsIn(log + "cmake -B build").front()),
                 "cmake -DCMAKE_CUDA_ARCHITECTURES=61 ...");
    }

    void anAnswerRulesCausesOut()
    {
        const QList<Finding> findings =
            findingsIn("CUDA unknown error\nNVRM version: Kernel Module 535.54.03\n"
                       "crw-rw-rw- 1 root root 511, 0 May 2 08:00 /dev/nvidia-uvm");
        QCOMPARE(findings.size(), 1);
        QCOMPARE(findings.front().cause, "unexplained");
        QVERIFY(!findings.front().check.contains("uvm"));
    }

    void theSizeOfSharedMemorySettlesIt()
    {
        const QByteArray log = "RuntimeError: NCCL Error 2: unhandled system error\n";
        const auto shmIn = [&](const char* answer) {
            for (const Finding& finding : findingsIn(log + answer)) {
                if (finding.cause == "container-shm-too-small")
                    return QString(finding.isCertain ? "certain" : "likely");
            }
            return QString("ruled out");
        };
        QCOMPARE(shmIn(""), "likely");
        QCOMPARE(shmIn("shm              64M     0   64M   0% /dev/shm"), "certain");
        QCOMPARE(shmIn("tmpfs           126G  126G     0 100% /dev/shm"), "certain");
        QCOMPARE(shmIn("tmpfs           126G  1.2M  126G   1% /dev/shm"), "ruled out");
    }

    void anOldCompilerIsGivenAnArchitectureThatItKnows()
    {
        const Finding finding = findingsIn("nvcc fatal: Unsupported gpu architecture 'compute_89'\n"
                                           "Cuda compilation tools, release 11.5, V11.5.119")
                                    .front();
        QCOMPARE(finding.fixes.front().commands, {"export TORCH_CUDA_ARCH_LIST=8.6+PTX CUDAARCHS=86"});
    }

    void theCheckAfterwardsFailsWhileTheFaultLasts()
    {
        QCOMPARE(findingsIn("CUDA unknown error after suspend").front().verify, "warpbench doctor");
        VERIFY_CONTAINS(findingsIn("torch: CUDA unknown error after suspend").front().verify, "torch.ones");
        QCOMPARE(findingsIn("RTX 3080\nnvidia-smi: command not found").front().verify, "nvidia-smi");
        for (const char* log :
             {"ERR_NVGPUCTRPERM", "fatal error: Python.h: No such file",
              "torch==2.5.1\nUnable to load any of {libcudnn_cnn.so.9.1.0, libcudnn_cnn.so.9}",
              "OSError: libcudnn.so.8: cannot open shared object file: No such file or directory"})
            QCOMPARE(findingsIn(log).front().verify, "");
    }

    void theStackShowsOnlyWhatTheLogSays()
    {
        const QByteArray log = "Driver/library version mismatch\nNVRM version: Kernel Module 535.54.03\n";
        QCOMPARE(stackIn(log), "535.54.03, Unknown, Unknown");
        QCOMPARE(stackIn(log + "rc nvidia-driver-525 525.60.13-1\nii nvidia-driver-535 535.86.05-1"),
                 "535.54.03, 535.86.05, Unknown");
        QCOMPARE(stackIn("| CUDA | 11.8 |"), "Unknown, Unknown, CUDA 11.8");
        QCOMPARE(stackIn("Driver Version : 535.54.03\nCUDA Version : 12.2"), "535.54.03, 535.54.03, Unknown");
    }

    void evidenceHasNoFences()
    {
        const QString error = "libcudnn.so.8: cannot open shared object file";
        for (const char* form : {"```sh\n%1\n```\n\nThat is all that the program printed.", "```%1```"})
            QCOMPARE(findingsIn(QString(form).arg(error).toUtf8()).front().evidence.front(), error);
    }

    void aJetsonKeepsItsOwnDriverAndWheels()
    {
        for (const char* error : {"Torch not compiled with CUDA enabled",
                                  "CUDA driver version is insufficient", "Found no NVIDIA driver"}) {
            for (const Finding& finding :
                 findingsIn(QByteArray("Jetson Orin, Ubuntu 22.04, torch 2.8.0\n") + error)) {
                for (const Fix& fix : finding.fixes)
                    QVERIFY2(!fix.commands.join(' ').contains(QRegularExpression("torch==|-driver")), error);
            }
        }
    }

    void anAssumedDistributionIsNamed()
    {
        VERIFY_CONTAINS(findingsIn("fatal error: Python.h: No such file").front().fixes.front().text,
                        "are Ubuntu's");
        VERIFY_CONTAINS(findingsIn("Gentoo\nfatal error: Python.h: No such file").front().fixes.front().text,
                        "lacks this distribution's command");
    }

    void innocentTextIsNoError()
    {
        const QByteArray healthy = "NVIDIA-SMI 535.104.05 Driver Version: 535.104.05 CUDA Version: 12.2\n";
        for (const char* text :
             {"modprobe: ERROR: could not insert 'vboxdrv': Key was rejected by service",
              "CUDA_VISIBLE_DEVICES: None",
              "[WARNING] sparse_attn requires a torch version >= 1.5 but detected 2.4",
              "    raise RuntimeError(\"No CUDA GPUs are available\")",
              "torch 2.5.1+cpu\nIs CUDA available: False\nGPU models and configuration: No CUDA",
              "nvidia/cuda:13.0.0-base  4 weeks ago",
              "No CUDA runtime is found, using CUDA_HOME='/usr/local/cuda'",
              "warning: cast to pointer from integer of different size\n[100%] Built target app",
              "arm-none-eabi-gcc: No such file or directory"}) {
            const Finding first = findingsIn(healthy + text).front();
            QVERIFY2(first.severity != "error" || first.cause == "unexplained", text);
        }
        QCOMPARE(findingsIn("Card name: Intel(R) HD Graphics\nDriver Version: 10.18.10.4358\nCard name: "
                            "NVIDIA GeForce GTX 1060\nDriver Version: 31.0.15.3623\ntorch 2.1.0+cu121")
                     .front()
                     .cause,
                 "none");
        QCOMPARE(findingsIn("GeForce GT 710\nGeForce RTX 5090\nDriver Version: 580.65").front().cause,
                 "none");
    }

    void theTallyCountsWhatIsThere()
    {
        QCOMPARE(countsInWords(findingsIn("CUDA out of memory. Tried to allocate 2.00 GiB")), "1 note");
        QCOMPARE(countsInWords(findingsIn("no kernel image is available")), "2 possible causes");
        QCOMPARE(countsInWords({}), "No findings");
    }

    void noFixInstallsADriverInsideWsl()
    {
        for (const char* error : {"The NVIDIA driver on your system is too old", "Found no NVIDIA driver"}) {
            const Finding finding = findingsIn(QByteArray("5.15-microsoft-standard-WSL2\n") + error).front();
            VERIFY_CONTAINS(finding.fixes.back().text, "in Windows");
            for (const Fix& fix : finding.fixes)
                QCOMPARE(fix.commands, QStringList());
        }
    }

    void theDataFilesAreWellFormed()
    {
        QCOMPARE(faultyPatterns(), QStringList());
        QSet<QString> ids;
        for (const Cause& cause : causes())
            ids << cause.id;
        for (const Cause& cause : causes()) {
            QVERIFY2(!cause.rules.isEmpty() && !cause.summary.isEmpty(), qPrintable(cause.id));
            QVERIFY2((QStringList{"gpu", "kernel", "driver", "runtime", "program"}.contains(cause.layer)),
                     qPrintable(cause.id));
            QVERIFY2(ids.contains({cause.explains.begin(), cause.explains.end()}), qPrintable(cause.id));
            for (const FixRecipe& fix : cause.fixes)
                QVERIFY2((QStringList{"low", "medium", "high"}.contains(fix.risk)), qPrintable(fix.risk));
        }
    }

    void oneMessageHasSeveralCauses()
    {
        const QByteArray message = "CUDA driver version is insufficient for CUDA runtime version\n";
        const QList<Finding> open = findingsIn(message);
        QVERIFY(open.size() > 1 && !open.front().isCertain);
        QCOMPARE(open.front().check, "nvidia-smi; nvcc --version");

        const QList<Finding> settled = findingsIn(
            "noise 50%\r\x1b[31m" + message + "Driver Version: 470.82.01\nPyTorch version: 2.5.1+cu124\n");
        QCOMPARE(settled.size(), 1);
        QCOMPARE(settled.front().summary, "The driver (470.82.01), made for CUDA 11.4, is too old for the "
                                          "program's CUDA 12.4. That needs driver 525.60.13 or later.");
        QCOMPARE(settled.front().evidence.front(), message.trimmed());
    }

    void consequencesAreFoldedUnderTheirCause()
    {
        const QList<Finding> findings =
            findingsIn("No CUDA toolset found.\nNo CMAKE_CUDA_COMPILER could be found.");
        QCOMPARE(findings.size(), 1);
        QCOMPARE(findings.front().consequences.size(), 1);
    }

    void versionsReachBackToTheStartAndEndInUnknown()
    {
        QCOMPARE(cudaOfDriver({169, 9}).toString(), "1.1");
        QCOMPARE(cudaOfDriver({552, 22}).toString(), "12.4");
        QCOMPARE(driverText(driverFloorOf({11, 8}, false)), "450.80.02");
        QCOMPARE(driverText(driverFloorOf({10, 2}, true)), "441.22");
        QCOMPARE(driverText(driverFloorOf({13, 3}, false)), "580");
        QCOMPARE(generationOf({1, 0}).lastCuda.toString(), "6.5");
        QVERIFY(cudaOfDriver({700, 1}).isNull() && driverFloorOf({14, 0}, false).isNull());
    }

    void anInfListsTheCardOrNot()
    {
        QCOMPARE(infVerdict("%A% = S, PCI\\VEN_10DE&DEV_0A70"), "none: nv.inf lists VEN_10DE&DEV_0A70.");
        VERIFY_CONTAINS(infVerdict("%A% = S, pci\\ven_10de&dev_0a70&subsys_12d21043"), "none: ");
        VERIFY_CONTAINS(infVerdict("%A% = S, PCI\\VEN_10DE&DEV_0A70&SUBSYS_00011028"),
                        "driver-inf-lacks-device: nv.inf lists this chip only for other");
        VERIFY_CONTAINS(infVerdict("; %A% = S, PCI\\VEN_10DE&DEV_0A70"),
                        "driver-inf-lacks-device: nv.inf does not list");
    }

    void aFileMayBeUtf16AndMustBeTextWithinTheLimit()
    {
        const Scratch scratch;
        const QByteArray utf16 =
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(u"driver ü");
        QCOMPARE(readTextFile(scratch.write("a", utf16), 100), "driver ü");
        VERIFY_CONTAINS(messageFrom([&] { readTextFile(scratch.write("b", gzipped("text")), 100); }),
                        "not plain text");
        VERIFY_CONTAINS(messageFrom([&] { readTextFile("/dev/zero", 100); }), "larger than the limit");
    }

    void valuesStayTextInCommands()
    {
        const QString hostile = "a b'; $(echo x) `y` \"{os}\" «\n*";
        Facts facts;
        facts.add("path", {}, hostile);
        if (!isWindows)
            QCOMPARE(QString(runScript(fillCommand("printf %s {path}", facts).value_or(""), {}).out),
                     hostile);
        facts.add("os", {}, "windows");
        QVERIFY(!fillCommand("copy {path}", facts));
        facts["path"].values = {"C:/a & b/x.dll"};
        QCOMPARE(fillCommand("copy {path}", facts).value_or(""), R"(copy "C:\a & b\x.dll")");
    }
};

QTEST_GUILESS_MAIN(LogsTest)
#include "tst_logs.moc"
