// The Devices, Benchmarks and Health pages, against the fake driver and a project saved on an H100.

#include "core/bench/catalogue.h"
#include "tests/support/program.h"
#include "tests/support/recorded.h"
#include "tests/support/scratch.h"
#include "tests/ui/gestures.h"
#include "tests/ui/shown_window.h"
#include "ui/plots/chart_plot.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/table_view.h"

using namespace warpbench;
using namespace warpbench::test;
using namespace warpbench::ui;

class GpuPagesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { QApplication::setOrganizationName("warpbench-gpu-page-tests"); }

    void init()
    {
        useFakeDriver("FAKE_CUDA_MIB=16");
        m_window = shownWindow();
    }

    void cleanup()
    {
        m_window.reset();
        for (const QString& name : QProcessEnvironment::systemEnvironment().keys().filter("FAKE_"))
            qunsetenv(qPrintable(name));
    }

    void withNoGpuThePagesSayWhyUntilOneAppears()
    {
        useFakeDriver("FAKE_CUDA_FAIL=cuInit=803");
        goTo("Health");
        VERIFY_CONTAINS(findNamed<Banner>(*m_window, "why").text(), "different versions");
        QVERIFY(!button("Start the test").isEnabled());
        goTo("Devices");
        VERIFY_CONTAINS(findNamed<QLabel>(*m_window, "why").text(), "Restart the computer");
        useFakeDriver("FAKE_CUDA_FAIL=");
        click(*m_window, "Look again");
        QCOMPARE(findNamed<QLabel>(*m_window, "Memory").text(), "16 MiB");
    }

    void theMonitorFollowsTheChosenGpu()
    {
        useFakeDriver(
            "FAKE_CUDA_DEVICES=90,35 FAKE_NVML_MIG=0 FAKE_NVML_THROTTLE=4 FAKE_NVML_PROCESS=<b>miner");
        goTo("Devices");
        QTRY_VERIFY_WITH_TIMEOUT(pointsIn("Temperature") >= 2, patienceMs);
        QCOMPARE(chart("Utilisation").accessibleDescription(), "Not reported");
        QCOMPARE(chart("Utilisation").graphCount(), 0);
        VERIFY_CONTAINS(copied("State"), "Throttling\tSlowed by the power limit\n");
        VERIFY_CONTAINS(copied("State"), "Fan\tNot reported\n");
        VERIFY_CONTAINS(copied("Processes"), "<b>miner\tCompute\t4242\t1 GiB\n");

        QTest::keyClick(&findNamed<QComboBox>(*m_window), Qt::Key_Down);
        QCOMPARE(chart("Utilisation").accessibleDescription(), "41%, memory 0%");
        VERIFY_CONTAINS(findNamed<Banner>(*m_window).text(), "compute capability 3.5");
    }

    void propertiesAreSearchedCopiedAndSaved()
    {
        goTo("Devices");
        click(*m_window, "Save a snapshot");
        find<QLabel>(*m_window, [](const QLabel& label) { return label.text().startsWith("Recorded"); });
        openTab(*m_window, "Properties");
        QTest::keyClicks(&findNamed<QLineEdit>(*m_window, "search"), "size WARP");
        QCOMPARE(copied("Properties"), "Launch limits\nWarp size\t32\n");
        click(*m_window, "Copy the list");
        QCOMPARE(QApplication::clipboard()->text().simplified(), "Launch limits Warp size 32");
    }

    void benchmarksRunOnTheUsableGpu()
    {
        useFakeDriver("FAKE_CUDA_DEVICES=35,90");
        chooseOnlyBenchmark("Memory");
        click(*m_window, "Run");
        VERIFY_CONTAINS(findNamed<QLabel>(*m_window, "Memory (triad)").text(), "GB/s");
        QCOMPARE(pointsIn("Bandwidth"), 5);
        QCOMPARE(findNamed<QListWidget>(*m_window, "Runs").item(0)->text(), "Benchmarks of Fake 1");
    }

    void aCrashInMidJobCostsOnlyThatJob()
    {
        useFakeDriver("FAKE_CUDA_CRASH=runDot");
        chooseOnlyBenchmark("Memory");
        click(*m_window, "Run");
        VERIFY_CONTAINS(findNamed<Banner>(*m_window, "verdict").text(), "stopped unexpectedly");
        useFakeDriver("FAKE_CUDA_CRASH=");
        click(*m_window, "Change options");
        click(*m_window, "Run");
        QCOMPARE(pointsIn("Bandwidth"), 5);
    }

    void allGpusAreTestedUnlessOneIsChosen()
    {
        useFakeDriver("FAKE_CUDA_DEVICES=a100*3 FAKE_CUDA_MIB=1024 FAKE_GPU_CHANGES=2.memory_speed=0.8");
        chooseOnlyBenchmark("Memory");
        click(*m_window, "Peers");
        click(*m_window, "Run");
        VERIFY_CONTAINS(findNamed<Banner>(*m_window, "verdict").text(), "GPU 2 (PCI 0000:50:00.0, serial");
        VERIFY_CONTAINS(copied("GPUs"), "1650000000002\tNeeds a look");
        openTab(*m_window, "Topology");
        QVERIFY(chart("Topology").itemCount() > 10);
        openTab(*m_window, "Links");
        QCOMPARE(chart("Copies between GPUs, in GB/s").itemCount(), 6 + 2 * 6);
    }

    void aHealthTestIsPlottedLiveAndCanBeCancelled()
    {
        goTo("Health");
        click(*m_window, "Start the test");
        QTRY_VERIFY_WITH_TIMEOUT(pointsIn("Power") >= 3, patienceMs);
        click(*m_window, "Cancel");
        QTRY_COMPARE_WITH_TIMEOUT(findNamed<QLabel>(*m_window, "status").text(), "Cancelled", patienceMs);

        useFakeDriver("FAKE_CUDA_FAIL=runPattern=719");
        click(*m_window, "Start the test");
        VERIFY_CONTAINS(findNamed<Banner>(*m_window, "verdict").text(), "runPattern: error 719");
    }

    void savedRunsReopenWithTheirPlotsAndNoGpu()
    {
        useFakeDriver("FAKE_CUDA_DEVICES=");
        m_window->openFiles({dataPath("version-1-h100.wbproj")});
        VERIFY_CONTAINS(findNamed<Banner>(*m_window, "verdict").text(), "planted on purpose");
        choose(*m_window, "Runs", "Health test");
        QTRY_VERIFY(pointsIn("Power") > 50);
        choose(*m_window, "Runs", "Recording");
        QVERIFY(pointsIn("PCIe traffic") > 30);

        choose(*m_window, "Runs", "Benchmarks");
        VERIFY_CONTAINS(copied("Overview"), "Triad\t3,");
        for (const bench::ChartKind& kind : bench::chartKinds()) {
            const QString tab = bench::named(bench::benchmarks(), kind.benchmark)->title;
            openTab(*m_window, tab);
            QVERIFY2(tab == "Peers" || pointsIn(kind.title) >= (tab == "Arithmetic" ? 1 : 3), kind.title);
        }
    }

private:
    void goTo(const QString& page) const { choose(*m_window, "Pages", page); }

    void chooseOnlyBenchmark(const QString& title) const
    {
        goTo("Benchmarks");
        for (const bench::Benchmark& benchmark : bench::benchmarks()) {
            if (benchmark.title != title)
                click(*m_window, benchmark.title);
        }
    }

    QPushButton& button(const QString& text) const
    {
        return find<QPushButton>(*m_window,
                                 [&](const QPushButton& candidate) { return candidate.text() == text; });
    }

    QCustomPlot& chart(const QString& title) const { return findLabelled<QCustomPlot>(*m_window, title); }

    int pointsIn(const QString& title) const
    {
        QCustomPlot& plot = chart(title);
        return plot.plottableCount() > 0 ? plot.plottable(0)->interface1D()->dataCount() : 0;
    }

    /// What Ctrl+A and Ctrl+C give.
    QString copied(const QString& tableName) const
    {
        auto& table = findNamed<TableView>(*m_window, tableName);
        QTest::keyClick(&table, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClick(&table, Qt::Key_C, Qt::ControlModifier);
        return QApplication::clipboard()->text();
    }

    std::unique_ptr<MainWindow> m_window;
};

QTEST_MAIN(GpuPagesTest)
#include "tst_gpu_pages.moc"
