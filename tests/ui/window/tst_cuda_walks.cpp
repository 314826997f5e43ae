// Whole tasks with GPUs and CUDA programs, from the start page to the end.

#include "tests/support/toolchain.h"
#include "tests/ui/window_fixture.h"
#include "ui/kernel/code_views.h"
#include "ui/widgets/question.h"

#include <QClipboard>
#include <QComboBox>
#include <QJsonArray>
#include <QJsonDocument>
#include <QPlainTextEdit>

using namespace warpbench;
using namespace warpbench::test;
using namespace warpbench::ui;

namespace {

/// Eight training steps of two ranks, as PyTorch's profiler writes them. Rank 1 takes `loadingUs` for each
/// batch.
void writeRanks(const Scratch& folder, int loadingUs)
{
    for (const int rank : {0, 1}) {
        QJsonArray events;
        const auto add = [&](const QString& category, const QString& name, int start, int duration,
                             int id = 0) {
            const bool isOnGpu = category == "kernel";
            events << QJsonObject{{"ph", "X"},
                                  {"cat", category},
                                  {"name", name},
                                  {"ts", start},
                                  {"dur", duration},
                                  {"pid", isOnGpu ? 0 : 100 + rank},
                                  {"tid", isOnGpu ? 7 : 1},
                                  {"args", QJsonObject{{"correlation", id}, {"device", 0}, {"stream", 7}}}};
        };
        const int stepUs = loadingUs + 13'000;
        const int ownUs = rank == 1 ? loadingUs : 500;
        for (int step = 0; step < 8; ++step) {
            const int loaded = 1000 + step * stepUs + ownUs;
            add("user_annotation", QString("ProfilerStep#%1").arg(step), loaded - ownUs, stepUs);
            add("user_annotation", "enumerate(DataLoader)#_SingleProcessDataLoaderIter.__next__",
                loaded - ownUs, ownUs);
            add("cuda_runtime", "cudaLaunchKernel", loaded + 10, 5, 2 * step + 1);
            add("kernel", "gemm", loaded + 100, 10'000, 2 * step + 1);
            add("cuda_runtime", "cudaLaunchKernel", loaded + 20, 5, 2 * step + 2);
            add("kernel", "ncclDevKernel_AllReduce_Sum_f32_RING_LL", loaded + 10'100,
                loadingUs - ownUs + 2000, 2 * step + 2);
        }
        const QJsonObject place{{"rank", rank}, {"world_size", 2}};
        folder.write(QString("rank%1.json").arg(rank),
                     QJsonDocument({{"distributedInfo", place}, {"traceEvents", events}}).toJson());
    }
}

constexpr const char* bugReport = R"(### Describe the bug
Training stops at the first step since I moved to a new machine.
```
Traceback (most recent call last):
  File "/home/me/train.py", line 12, in <module>
    loss = model(batch.cuda())
RuntimeError: CUDA error: no kernel image is available for execution on the device
```
### Versions
torch 2.4.1+cu121
Python 3.11.9
)";

/// Its python loads its torch, which needs a newer nvJitLink than the one in `oldFolder`.
QString environmentOfPyTorch(const Scratch& scratch, const QString& oldFolder)
{
    const QString packages = scratch.path("venv/lib/python3.12/site-packages");
    const QStringList library{"-shared", "-fPIC", "-Wl,-soname,libnvJitLink.so.12,--default-symver"};
    compile("gcc", "void __nvJitLinkAddData_12_0(void) {}", oldFolder + "/libnvJitLink.so.12", library);
    const QString wheel = compile("gcc", "void __nvJitLinkAddData_12_1(void) {}",
                                  packages + "/nvidia/nvjitlink/lib/libnvJitLink.so.12", library);
    const QString torch = compile(
        "gcc", "void __nvJitLinkAddData_12_1(void); void f(void) { __nvJitLinkAddData_12_1(); }",
        packages + "/torch/lib/libtorch_cuda.so",
        {"-shared", "-fPIC", wheel, "-Wl,--enable-new-dtags,-rpath,$ORIGIN/../../nvidia/nvjitlink/lib"});
    scratch.write("venv/lib/python3.12/site-packages/torch/version.py", "cuda = '12.1'\n");
    const QString python =
        "int printf(const char*, ...); void* dlopen(const char*, int); char* dlerror(void);"
        "int main(void) { return dlopen(TORCH, 2) ? 0 : printf(MESSAGE, dlerror()) > 0; }";
    return compile(
        "gcc", python, scratch.path("venv/bin/python"),
        {"-DTORCH=\"" + torch + '"', QString("-DMESSAGE='ImportError: %s'").replace('\'', '"'), "-ldl"});
}

} // namespace

class CudaWalksTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (!isInstalled("pdftotext"))
            QSKIP("poppler-utils is not installed.");
    }

    void aDeveloperFollowsTheAdviceAndCompares()
    {
        const FreshWindow window;
        window.record("start many");
        openTab(*window, "Advice (");
        QVERIFY(window.says("Kernels are too short"));
        click(*window, "Show in the timeline");

        window.record("start once");
        QVERIFY(window.reachesRuns(2));
        QTRY_COMPARE_WITH_TIMEOUT(window.label("Kernels"), "1", patienceMs);
        click(*window, "Compare");
        // Another command with fewer launches of the same kernel may simply do less.
        VERIFY_CONTAINS(window.banner("verdict"), "not of the same work");
        VERIFY_CONTAINS(window.banner("verdict"), "No longer found: ");
        QVERIFY(!window.banner("verdict").contains("Newly found"));
    }

    void anEngineerFindsTheSlowRankAndComparesBeforeAndAfter()
    {
        const FreshWindow window;
        const Scratch before;
        const Scratch after;
        writeRanks(before, 30'000);
        writeRanks(after, 500);
        window->openFiles({before.path("rank0.json"), before.path("rank1.json")});
        openTab(*window, "Ranks");
        QVERIFY(window.says("Rank 1 is the straggler: the others wait 236 ms for it"));
        openTab(*window, "Advice (");
        QVERIFY(window.says("The GPU waits for data"));

        window->openFiles({after.path()});
        QVERIFY(window.reachesRuns(2));
        click(*window, "Compare");
        VERIFY_CONTAINS(window.banner("verdict"), "A step: 43 ms → 13.5 ms");
        VERIFY_CONTAINS(window.banner("verdict"), "No longer found: The other ranks wait for rank 1");
    }

    void someonePastesABugReportAnswersTheQuestionAndGetsACommand()
    {
        const FreshWindow window;
        click(*window, "Fix a CUDA error");
        findNamed<QPlainTextEdit>(*window).setPlainText(bugReport);
        click(*window, "Diagnose");
        QCOMPARE(window.label("Program"), "Program · suspect");
        findLabelled<QPlainTextEdit>(*window, "Answer")
            .setPlainText("NVIDIA GeForce RTX 5090, 12.0, 570.86.16");
        click(*window, "Go on");
        QTRY_COMPARE_WITH_TIMEOUT(window.label("Program"), "Program · broken", patienceMs);
        click(*window, "Copy");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "pip install --force-reinstall torch==");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "/whl/cu128");
    }

    /// tst_gpu_kernel_page goes on to tune it.
    void aStudentChangesAnExampleMakesAnErrorAndMendsIt()
    {
        const FreshWindow window(noGpu);
        click(*window, "Write and tune a CUDA kernel");
        const auto awaitBanner = [&](const QString& words) {
            find<Banner>(*window, [&](const Banner& banner) { return banner.text().contains(words); });
        };
        awaitBanner("1 kernel");
        auto& editor = findNamed<SourceEditor>(*window);
        const auto line = static_cast<int>(editor.text().section("a[i] + b[i]", 0, 0).count('\n'));
        editor.replaceText(editor.text().replace("a[i] + b[i]", "b[j] + a[i]"));
        awaitBanner("\"j\" is undefined");
        QVERIFY(editor.markersAtLine(line) != 0);

        editor.replaceText(editor.text().replace("b[j]", "b[i]"));
        awaitBanner("1 kernel");
        QCOMPARE(editor.markersAtLine(line), 0U);
        click(*window, "Tune");
        VERIFY_CONTAINS(window.banner("problem"), "GPU");
        VERIFY_CONTAINS(editor.text(), "b[i] + a[i]");
    }

    void anAdministratorAcceptsAServerAndSendsThePdf()
    {
        const FreshWindow window("FAKE_CUDA_DEVICES=h100*4 FAKE_GPU_CHANGES=2.speed=0.85");
        click(*window, "Test a card or accept a server");
        findLabelled<QComboBox>(*window, "Duration").setCurrentText("1s");
        click(*window, "Start the test");
        VERIFY_CONTAINS(window.banner("verdict"), "GPU 2 (PCI");

        const QString text = window.reportAsPdf();
        for (const char* words : {"Needs a look", "serial 1650000000002", "15.0% slower", "NV18"})
            VERIFY_CONTAINS(text, words);
    }

    void someonePastesAPyTorchErrorAppliesTheFixAndConfirmsIt()
    {
        const FreshWindow window;
        const QString oldFolder = window.scratch.path("cuda-12.0/lib64");
        const QString python = environmentOfPyTorch(window.scratch, oldFolder);
        qputenv("LD_LIBRARY_PATH", oldFolder.toUtf8() + ':' + qgetenv("LD_LIBRARY_PATH"));
        const Outcome failure = runScript("$1", {python});
        QCOMPARE(failure.exitCode, 1);

        window.goTo("Doctor");
        findNamed<QPlainTextEdit>(*window).setPlainText(failure.out);
        click(*window, "Diagnose");
        QCOMPARE(window.label("finding"), "The wrong copy of a library is loaded");
        click(*window, "Check the program or python…");
        answerFileDialog(*window, python);
        QVERIFY(window.says("The loader takes " + oldFolder));
        click(*window, "Apply fix 1…");
        click(findNamed<QMessageBox>(*window), "Apply");
        VERIFY_CONTAINS(window.banner("outcome"), "is gone");

        const QString command = window.banner("outcome").section("with: ", 1);
        QCOMPARE(runScript(command + " && $1", {python}).exitCode, 0);
    }

    void anAdministratorComparesWithAnEarlierRunAndSendsThePdf()
    {
        FreshWindow window;
        const QString project = window.scratch.path("node 7.wbproj");
        window.benchmarkMemory();
        VERIFY_CONTAINS(window.label("Memory (triad)"), "GB/s");
        chooseFromMenu(*window, "File", "Save project as…");
        answerFileDialog(*window, project);
        QTRY_VERIFY_WITH_TIMEOUT(window->windowTitle().startsWith("node 7") && window->close(), patienceMs);

        useFakeDriver("FAKE_CUDA_VERSION=13010");
        window.start();
        chooseFromMenu(*window, "File", "Open…");
        answerFileDialog(*window, project);
        QVERIFY(window.says("Benchmarks of Fake 0"));
        window.benchmarkMemory();
        QVERIFY(window.says("CUDA 13.1"));
        click(*window, "Compare");
        QVERIFY(window.says("13.0 → 13.1"));

        const QString text = window.reportAsPdf();
        for (const char* words : {"before and after", "Triad", "13.0 → 13.1", "Fake 0"})
            VERIFY_CONTAINS(text, words);
    }
};

QTEST_MAIN(CudaWalksTest)
#include "tst_cuda_walks.moc"
