// The doctor's questions, and the commands that it gives once it knows the cause.

#include "core/base/system.h"
#include "core/doctor/rules/wording.h"
#include "tests/support/findings.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"

#include <QTest>

using namespace warpbench;
using namespace warpbench::doctor;
using namespace warpbench::test;

namespace {

QString commandsIn(const Finding& finding)
{
    QStringList commands;
    for (const Fix& fix : finding.fixes)
        commands << fix.commands;
    return commands.join('\n');
}

} // namespace

class FixesTest : public QObject {
    Q_OBJECT

private slots:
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

    void noFixInstallsADriverInsideWsl()
    {
        for (const char* error : {"The NVIDIA driver on your system is too old", "Found no NVIDIA driver"}) {
            const Finding finding = findingsIn(QByteArray("5.15-microsoft-standard-WSL2\n") + error).front();
            VERIFY_CONTAINS(finding.fixes.back().text, "in Windows");
            for (const Fix& fix : finding.fixes)
                QCOMPARE(fix.commands, QStringList());
        }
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

QTEST_GUILESS_MAIN(FixesTest)
#include "tst_fixes.moc"
