#include "core/kernel/capture/capture_file.h"
#include "core/project/project.h"
#include "core/trace/trace_store.h"
#include "tests/support/real_gpu.h"
#include "tests/ui/gestures.h"
#include "tests/ui/shown_window.h"
#include "ui/kernel/code_views.h"
#include "ui/trace/timeline_view.h"
#include "ui/widgets/question.h"

#include <QElapsedTimer>
#include <QLabel>

using namespace warpbench::test;
using namespace warpbench::ui;

class GpuKernelPageTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        std::unique_ptr<warpbench::gpu::Gpu> gpu;
        openGpuOrSkip(gpu);
        QApplication::setOrganizationName("warpbench-gpu-kernel-page-tests");
    }

    void init()
    {
        qputenv("WARPBENCH_DATA", m_scratch.path(QTest::currentTestFunction()).toUtf8());
        m_window = shownWindow();
    }

    void cleanup() { m_window.reset(); }

    void aChangedExampleIsMendedAndTuned()
    {
        choose(*m_window, "Pages", "Kernels");
        awaitText("1 kernel");
        auto& editor = findNamed<SourceEditor>(*m_window);
        editor.replaceText(editor.text().replace("a[i] + b[i]", "b[i] - a[i]"));
        click(*m_window, "Run");
        awaitText("elements of c differ");
        editor.replaceText(editor.text().replace("b[i] - a[i]", "b[i] + a[i]"));
        QElapsedTimer timer;
        timer.start();
        click(*m_window, "Run");
        awaitText("Right, in");
        qInfo("From the click to the result: %lld ms", timer.elapsed());
        click(*m_window, "Tune");
        awaitText("Results were checked");
    }

    void aTracedLaunchOpensInTheLab()
    {
        const QString project = m_scratch.path("traced.wbproj");
        runProgram({"trace", "record", "--project", project, "--folder", m_scratch.path({}), "--",
                    QCoreApplication::applicationDirPath() + "/captured_program", "twice"});
        const warpbench::trace::Trace trace =
            warpbench::trace::loadTrace(warpbench::Project::open(project), 1);
        const auto last =
            std::ranges::find_if(trace.events.rbegin(), trace.events.rend(),
                                 [&](const auto& event) { return trace.nameOf(event).starts_with("twice"); });
        m_window->openFiles({project});
        findNamed<TimelineView>(*m_window).select(trace.indexOf(*last));
        click(*m_window, "Open in the lab");
        click(findNamed<FormDialog>(*m_window), "Capture");
        awaitText("Verified, in");
        awaitText("In the trace it took");
        QCOMPARE(warpbench::kernel::readCapture(m_scratch.path("twice.wbcapture")).origin.launchNumber, 3);

        auto& editor = findNamed<SourceEditor>(*m_window);
        click(*m_window, "Run");
        awaitText("elements of arg0 differ");
        editor.replaceText(editor.text().replace(
            "{\n}", "{ int i = blockIdx.x * 256 + threadIdx.x; arg0[i] = fmaxf(0, 2 * arg1[i]); }"));
        click(*m_window, "Run");
        awaitText("times as fast");
        awaitText("Right, in");
    }

private:
    void awaitText(const QString& words) const
    {
        find<QLabel>(*m_window, [&](const QLabel& label) { return label.text().contains(words); });
    }

    Scratch m_scratch;
    std::unique_ptr<MainWindow> m_window;
};

QTEST_MAIN(GpuKernelPageTest)
#include "tst_gpu_kernel_page.moc"
