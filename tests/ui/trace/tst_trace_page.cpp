#include "tests/support/program.h"
#include "tests/support/recorded.h"
#include "tests/support/scratch.h"
#include "tests/support/trace_maker.h"
#include "tests/support/traces.h"
#include "tests/ui/gestures.h"
#include "tests/ui/shown_window.h"
#include "ui/trace/timeline_view.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/table_view.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QTabBar>
#include <QTableView>

using namespace warpbench;
using namespace warpbench::test;
using namespace warpbench::ui;
using trace::Kind;

class TracePageTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        QApplication::setOrganizationName("warpbench-trace-page-tests");
        qputenv("WARPBENCH_CUPTI", qPrintable(fakeCuptiPath()));
        useFakeDriver("FAKE_CUDA_FAIL=");

        TraceMaker maker;
        maker.allocate(1, 1 << 20);
        for (int round = 0; round < 30; ++round) {
            maker.work("cudaLaunchKernel", maker.kernel(round == 0 ? "<b>bold" : "fill"), 100);
            maker.sync();
            maker.call("cudaMalloc", 30, round % 10 == 5 ? 2 : 0, "size=" + std::to_string(1000 + round));
        }
        m_trace = maker.finish();
        saveTrace(m_trace, m_scratch.path("made up.wbtrace"));
    }

    void init() { m_window = shownWindow(); }

    void cleanup() { m_window.reset(); }

    void theMouseZoomsAroundThePointerAndPans()
    {
        TimelineView& timeline = openTrace();
        const trace::TimeScale whole = timeline.scale();
        const trace::EventIndex kernel = eventsOf(m_trace, Kind::Kernel)[20];
        const QPoint place = timeline.placeOf(kernel);
        QWheelEvent wheel(place, place, {}, {0, 480}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(timeline.viewport(), &wheel);
        QVERIFY(timeline.scale().lengthNs < whole.lengthNs / 4);
        settle(timeline);
        QVERIFY((timeline.placeOf(kernel) - place).manhattanLength() <= 3);

        const QPoint zoomed = timeline.placeOf(kernel);
        drag(timeline, place, place - QPoint(200, 0));
        QVERIFY((timeline.placeOf(kernel) - zoomed + QPoint(200, 0)).manhattanLength() <= 1);
        QVERIFY(!timeline.state().selected);
        click(*m_window, "Show all");
        QCOMPARE(timeline.scale(), whole);
    }

    void keysZoomPanAndSelect()
    {
        TimelineView& timeline = openTrace();
        const trace::TimeScale whole = timeline.scale();
        QTest::keyClicks(&timeline, "w+");
        QCOMPARE(timeline.scale().lengthNs, whole.lengthNs / 4);
        const double beginNs = timeline.scale().beginNs;
        QTest::keyClick(&timeline, Qt::Key_Right);
        QVERIFY(timeline.scale().beginNs > beginNs);
        QTest::keyClicks(&timeline, QString(40, 'a') + QString(60, 'w'));
        QVERIFY(timeline.scale().lengthNs >= 1 && timeline.scale().beginNs >= whole.beginNs);
        QTest::keyClick(&timeline, Qt::Key_Home);
        QCOMPARE(timeline.scale(), whole);

        for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Right})
            QTest::keyClick(&timeline, key, Qt::ShiftModifier);
        QCOMPARE(timeline.state().selected, eventsOf(m_trace, Kind::Kernel)[1]);
        QTest::keyClick(&timeline, Qt::Key_Down, Qt::ShiftModifier);
        VERIFY_CONTAINS(label("selection"), "cuda");
        QTest::keyClick(&timeline, Qt::Key_Escape);
        QVERIFY(!timeline.state().selected);
    }

    void aKernelLeadsToItsCallAndBack()
    {
        TimelineView& timeline = openTrace();
        const trace::EventIndex kernel = eventsOf(m_trace, Kind::Kernel)[0];
        QTest::mouseClick(timeline.viewport(), Qt::LeftButton, {}, timeline.placeOf(kernel));
        QCOMPARE(label("selection"), "100 µs from 0.004 ms · <b>bold");
        QCOMPARE(findNamed<QLabel>(*m_window, "selection").textFormat(), Qt::PlainText);
        QCOMPARE(label("selectionDetails"), "grid 4096, block 256, 32 registers");
        click(*m_window, "Go to its call");
        QCOMPARE(label("selection"), "4 µs from 0.000 ms · cudaLaunchKernel");
        QTest::keyClick(&timeline, Qt::Key_Return);
        QCOMPARE(timeline.state().selected, kernel);
    }

    void aStepSelectsTheWorkThatItLaunched()
    {
        m_window->openFiles({dataPath("traces/12_host_runs_ahead.json")});
        auto& timeline = findNamed<TimelineView>(*m_window);
        QCOMPARE(label("Kernels"), "4");
        clickRow(findNamed<TableView>(*m_window, "Steps"), 0);
        QTRY_COMPARE(label("Kernels"), "2");
        QTest::keyClick(&timeline, Qt::Key_Escape);
        QTRY_COMPARE(label("Kernels"), "4");
        timeline.select(4); // The first range, after the kernels.
        QTest::keyClick(&timeline, Qt::Key_R);
        QTRY_COMPARE(label("Kernels"), "2");
    }

    void severalFilesOpenAsRanks()
    {
        m_window->openFiles({dataPath("traces/11_rank0.json"), dataPath("traces/11_rank1.json")});
        auto& timeline = findNamed<TimelineView>(*m_window);
        openTab(*m_window, "Ranks");
        clickRow(findNamed<TableView>(*m_window, "Ranks"), 1);
        QVERIFY(timeline.state().selected);
        QVERIFY(label("selection").startsWith("500 µs"));
    }

    void aRangeFiltersTheRest()
    {
        TimelineView& timeline = openTrace();
        const std::vector<trace::EventIndex> kernels = eventsOf(m_trace, Kind::Kernel);
        drag(timeline, {timeline.placeOf(kernels[9]).x(), 5}, {timeline.placeOf(kernels[3]).x(), 5});
        QTRY_COMPARE(label("Kernels"), "7");
        QCOMPARE(label("Failed calls"), "1");
        openTab(*m_window, "Calls");
        QTRY_COMPARE(label("eventCount"), "19 events");
        openTab(*m_window, "Timing");
        VERIFY_CONTAINS(label("timingFacts"), "7 events, 700 µs in all");

        click(*m_window, "Export…");
        answerFileDialog(*m_window, m_scratch.path("range.csv"));
        QTRY_VERIFY(QFile::exists(m_scratch.path("range.csv")));
        QCOMPARE(readFile(m_scratch.path("range.csv")).count('\n'), 1 + 7 + 19);
        click(*m_window, "Clear the range");
        QTRY_COMPARE(label("Kernels"), "30");
    }

    void theTableIsSearchedAndLeadsFromErrorToErrorToTheDoctor()
    {
        const TimelineView& timeline = openTrace();
        openTab(*m_window, "Calls");
        QTRY_COMPARE(label("eventCount"), "90 events");
        const QAbstractItemModelTester tester(findNamed<QTableView>(*m_window).model());
        for (const char* size : {"size=1005", "size=1015", "size=1025", "size=1005"}) {
            click(*m_window, "Next error");
            QCOMPARE(label("selectionDetails"), size);
        }
        QTest::keyClicks(&findNamed<QLineEdit>(*findNamed<QTableView>(*m_window).parentWidget()),
                         "malloc =102");
        QTRY_COMPARE(label("eventCount"), "10 events");
        clickRow(findNamed<QTableView>(*m_window), 0);
        QCOMPARE(label("selectionDetails"), "size=1020");
        QVERIFY(timeline.state().linked.empty());

        click(*m_window, "Next error");
        click(*m_window, "Ask the doctor");
        VERIFY_CONTAINS(label("finding"), "memory");
        QCOMPARE(Project::open(m_scratch.path("made up.wbtrace")).runs().size(), 1);
    }

    void theSummaryAndTheAdviceLeadOn()
    {
        const TimelineView& timeline = openTrace();
        clickRow(findNamed<TableView>(*m_window, "Failed calls"), 0);
        VERIFY_CONTAINS(label("selection"), "cudaErrorMemoryAllocation");
        clickRow(findNamed<TableView>(*m_window, "Kernels"), 1);
        VERIFY_CONTAINS(label("timingFacts"), "1 event, 100 µs");
        openTab(*m_window, "Advice (1)");
        click(*m_window, "Show in the timeline");
        QVERIFY(timeline.scale().lengthNs < static_cast<double>(m_trace.durationNs) / 3);
        QVERIFY(timeline.state().mark && !timeline.state().range);
        click(*m_window, "Show all");
        QVERIFY(!timeline.state().mark);
    }

    void aRecordingShowsItsOutputAndCountsUntilItIsStopped()
    {
        choose(*m_window, "Pages", "Trace");
        findNamed<QLineEdit>(*m_window, "Program").setText("./fake_program");
        auto& arguments = findNamed<QLineEdit>(*m_window, "Arguments");
        arguments.setText("word start calls hang");
        findNamed<QLineEdit>(*m_window, "Folder").setText(QFileInfo(fakeProgramPath()).path());
        findNamed<QLineEdit>(*m_window, "Environment").setText(R"(WORD="a b")");
        click(*m_window, "Record");
        QTRY_COMPARE_WITH_TIMEOUT(findNamed<QPlainTextEdit>(*m_window).toPlainText(), "a b\nwaiting\n",
                                  patienceMs);
        QTRY_COMPARE(label("Kernels"), "1");
        QCOMPARE(label("Calls"), "5");
        click(*m_window, "Stop");
        QCOMPARE(label("Failed calls"), "1");
        openTab(*m_window, "Output");
        QCOMPARE(findNamed<QPlainTextEdit>(*m_window).toPlainText(), "a b\nwaiting\n");

        arguments.clear();
        click(*m_window, "Change options");
        QCOMPARE(arguments.text(), "word start calls hang");
        click(*m_window, "Record");
        VERIFY_CONTAINS(findNamed<Banner>(*m_window, "problem").text(), "Type each value");
    }

    void otherToolsTracesAreImportedAndBadOnesExplained()
    {
        m_window->openFiles({m_scratch.write(
            "t.json.gz", gzipped(R"([{"ph": "X", "cat": "kernel", "name": "k", "ts": 1, "dur": 2}])"))});
        QCOMPARE(label("GPU busy"), "100%");
        click(*m_window, "New trace");
        click(*m_window, "Open a trace…");
        answerFileDialog(*m_window, m_scratch.write("notes.json", "{}"));
        VERIFY_CONTAINS(findNamed<Banner>(*m_window, "problem").text(), "notes.json is not a trace");
    }

    void oneSwitchTracesAJob()
    {
        const QString genome = m_scratch.write("a.fa", ">a\nACGTTGCAGGCTTAACCGGATATCGCG\n");
        m_window->openFiles({genome, genome});
        click(*m_window, "What matches exactly?");
        click(*m_window, "Trace this job");
        click(*m_window, "Align");
        auto& runs = findNamed<QListWidget>(*m_window, "Runs");
        QTRY_COMPARE_WITH_TIMEOUT(runs.count(), 2, patienceMs);
        choose(*m_window, "Runs", "Trace of");
        QVERIFY(
            !findNamed<TableView>(*m_window, "Ranges").findItems("Find matches", Qt::MatchExactly).isEmpty());
    }

private:
    TimelineView& openTrace() const
    {
        m_window->openFiles({m_scratch.path("made up.wbtrace")});
        auto& timeline = findNamed<TimelineView>(*m_window);
        QApplication::processEvents();
        return timeline;
    }

    static void settle(const TimelineView& timeline)
    {
        QTRY_COMPARE(timeline.state().scale, timeline.scale());
    }

    static void drag(TimelineView& timeline, const QPoint& from, const QPoint& to)
    {
        QTest::mousePress(timeline.viewport(), Qt::LeftButton, {}, from);
        QTest::mouseMove(timeline.viewport(), to);
        QTest::mouseRelease(timeline.viewport(), Qt::LeftButton, {}, to);
    }

    QString label(const QString& name) const { return findNamed<QLabel>(*m_window, name).text(); }

    Scratch m_scratch;
    trace::Trace m_trace;
    std::unique_ptr<MainWindow> m_window;
};

QTEST_MAIN(TracePageTest)
#include "tst_trace_page.moc"
