#include "core/base/system.h"
#include "core/project/project.h"
#include "tests/support/match_case.h"
#include "tests/support/program.h"
#include "tests/support/recorded.h"
#include "tests/support/scratch.h"
#include "tests/support/system.h"
#include "tests/ui/gestures.h"
#include "tests/ui/shown_window.h"
#include "ui/align/base_strip.h"
#include "ui/align/dot_plot.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/file_box.h"
#include "ui/widgets/row_table.h"
#include "ui/widgets/settings_form.h"

#include <QAbstractItemModelTester>

using namespace warpbench;
using namespace warpbench::test;
using namespace warpbench::ui;

namespace {

/// How many pixels of the finished plot have exactly this colour.
int pixelsOf(DotPlot& plot, const QColor& colour)
{
    if (!QTest::qWaitFor([&] { return plot.isSharp(); }, patienceMs))
        return 0;
    plot.replot();
    const QImage image = plot.grab(plot.axisRect()->rect()).toImage();
    int count = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x)
            count += image.pixel(x, y) == colour.rgb() ? 1 : 0;
    }
    return count;
}

} // namespace

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        QApplication::setOrganizationName("warpbench-tests");
        // Two matches: the first 6,000 bases as they are, and the last 4,000 inverted.
        const std::string genome = CaseMaker(1).randomLetters(10'000);
        m_reference = m_scratch.write("my reference.fa.gz", gzipped(toFasta({{"chr", genome}})));
        m_query = m_scratch.write("query.fa", toFasta({{"one", genome.substr(0, 6000)},
                                                       {"two", reverseComplement(genome.substr(6000))}}));
    }

    void init()
    {
        QSettings().clear();
        m_window = shownWindow();
        choose(*m_window, "Pages", "Genomes");
    }

    void cleanup() { m_window.reset(); }

    void fromChoosingFilesToReopeningTheRun()
    {
        click(findNamed<FileBox>(*m_window, "Reference"), "Choose a file…");
        answerFileDialog(*m_window, m_reference);
        click(findNamed<FileBox>(*m_window, "Queries"), "Add files…");
        answerFileDialog(*m_window, m_query);
        click(*m_window, "What matches exactly?");
        click(*m_window, "Unique in both");
        click(*m_window, "Align");
        QCOMPARE(figure("Matches"), "2");
        QCOMPARE(figure("Reference covered"), "100%");

        chooseFromMenu(*m_window, "File", "Save project as…");
        answerFileDialog(*m_window, m_scratch.path("saved"));
        QTRY_VERIFY_WITH_TIMEOUT(m_window->windowTitle().startsWith("saved"), patienceMs);
        QCOMPARE(Project::open(m_scratch.path("saved.wbproj")).run(1).request.settings["mode"].toString(),
                 "mum");
        QVERIFY(m_window->close());

        m_window = shownWindow();
        chooseFromMenu(*m_window, "File", "Open…");
        answerFileDialog(*m_window, m_scratch.path("saved.wbproj"));
        QCOMPARE(figure("Matches"), "2");
        auto& plot = findNamed<DotPlot>(*m_window);
        const Colours colours(plot.palette());
        QVERIFY(pixelsOf(plot, colours.primary) > 50 && pixelsOf(plot, colours.secondary) > 50);

        click(*m_window, "Sort and flip contigs");
        QTRY_COMPARE_WITH_TIMEOUT(pixelsOf(plot, colours.secondary), 0, patienceMs);
        QVERIFY(pixelsOf(plot, colours.primary) > 100);
        click(*m_window, "Save plot…");
        answerFileDialog(*m_window, m_scratch.path("plot"));
        QTRY_COMPARE(QImage(m_scratch.path("plot.png")).size(), QSize(2000, 1720));
    }

    void theTableAndThePlotFollowEachOther()
    {
        alignDroppedFiles({m_reference, m_query});
        auto& plot = findNamed<DotPlot>(*m_window);
        auto& table = findNamed<QTableView>(*m_window);
        QTRY_VERIFY(plot.isSharp());
        QTest::mouseClick(
            &plot, Qt::LeftButton, {},
            QPoint(qRound(plot.xAxis->coordToPixel(7000)), qRound(plot.yAxis->coordToPixel(9000))));
        QCOMPARE(table.currentIndex().row(), 1);
        QTest::keySequence(&table, QKeySequence::Copy);
        QCOMPARE(QApplication::clipboard()->text(), "chr\t6001\ttwo\t1\t4000\t-");

        plot.setView({{0, 100}, {0, 100}});
        clickRow(table, 1, 1);
        QCOMPARE(plot.view().x.end, 10'000);
    }

    void aGappedRunShowsItsBasesAndExportsItsDifferences()
    {
        const std::string genome = CaseMaker(2).randomLetters(4000);
        const auto with = [&](const char* snp, const char* indel) {
            return genome.substr(0, 1000) + snp + genome.substr(1000, 2000) + indel + genome.substr(3000);
        };
        const QStringList files{m_scratch.write("r.fa", toFasta({{"chr", with("A", "ACCA")}})),
                                m_scratch.write("q.fa", toFasta({{"<b>q", with("G", "AA")}}))};
        m_window->openFiles(files);
        click(*m_window, "How alike are they?");
        click(*m_window, "Align");
        QCOMPARE(figure("Identity"), "99.93%");
        QCOMPARE(figure("SNPs"), "1");

        auto& plot = findNamed<DotPlot>(*m_window);
        QVERIFY(pixelsOf(plot, MatchColours(Colours(plot.palette()), true).of(false, 0.9993)) > 50);
        QTest::mouseClick(&plot, Qt::LeftButton, {}, plot.axisRect()->center());
        click(*m_window, "Next difference");
        QCOMPARE(findNamed<BaseStrip>(*m_window).currentColumn(), 3002U);
        VERIFY_CONTAINS(findNamed<BaseStrip>(*m_window).visibleText().section('\n', 1), "A--A");
        QTest::keyClick(&findNamed<BaseStrip>(*m_window), Qt::Key_Home);
        QTest::keyClick(&findNamed<BaseStrip>(*m_window), Qt::Key_F8);
        QTest::keyClick(&findNamed<BaseStrip>(*m_window), Qt::Key_F8);
        QCOMPARE(findNamed<BaseStrip>(*m_window).currentColumn(), 3002U);

        openTab(*m_window, "Differences");
        auto& table = findNamed<RowTable>(*m_window);
        QTRY_COMPARE(table.model()->rowCount(), 2);
        const QAbstractItemModelTester tester(table.model());
        clickRow(table, 0, 1);
        QCOMPARE(findNamed<BaseStrip>(*m_window).currentColumn(), 1000U);
        table.actions().front()->trigger();
        QCOMPARE(QApplication::clipboard()->text(), "chr\t1001\tSNP\tA → G\t<b>q\t1001\t+");
        click(*m_window, "Export CSV…");
        answerFileDialog(*m_window, m_scratch.path("differences"));
        QTRY_COMPARE(findNamed<QLabel>(*m_window, "differenceCount").text(), "Exported 2 differences");
        QVERIFY(readFile(m_scratch.path("differences.csv"))
                    .replace('"', "")
                    .endsWith("chr,3003,Deletion,2,CC,,<b>q,3002,forward\n"));

        click(*m_window, "Change options");
        QVERIFY(findNamed<SettingsForm>(*m_window).request().settings.contains("gapped"));
    }

    void contigsArePlottedAndReadsAreCharted()
    {
        m_window->openFiles({m_reference, m_query});
        click(*m_window, "Map");
        QCOMPARE(figure("Query aligned"), "100%");
        auto& search = findNamed<QLineEdit>(*m_window, "Find");
        QTest::keyClicks(&search, "nowhere\r");
        QVERIFY(!find<QLabel>(*m_window, [](const QLabel& label) {
                     return label.text() == "No record is named nowhere.";
                 }).isHidden());
        click(*m_window, "Save plot…");
        answerFileDialog(*m_window, m_scratch.path("plot.svg"));
        QTRY_VERIFY(readFile(m_scratch.path("plot.svg")).endsWith("</svg>\n"));

        click(*m_window, "Change options");
        QTest::keyClicks(&findLabelled<QComboBox>(*m_window, "Preset"), "map-h");
        findNamed<QLineEdit>(*m_window, "Also write to").setText(m_scratch.path("reads.paf"));
        click(*m_window, "Map");
        QVERIFY(figure("Depth").endsWith("×"));
        m_window->openFiles({m_scratch.path("reads.paf")});
        QTRY_COMPARE_WITH_TIMEOUT(findNamed<QListWidget>(*m_window, "Runs").count(), 3, patienceMs);
        QVERIFY(findNamed<DotPlot>(*m_window).isVisible());
    }

    void aLimitOnGpuMemoryReachesTheJobAndComesBack()
    {
        click(*m_window, "What matches exactly?");
        click(*m_window, "More options");
        auto& limit = findNamed<QLineEdit>(*m_window, "GPU memory");
        limit.setText("lots");
        alignDroppedFiles({m_reference, m_reference});
        VERIFY_CONTAINS(findNamed<Banner>(*m_window, "problem").text(),
                        "GPU memory (--gpu-memory) takes a size");
        limit.setText("8192M");
        click(*m_window, "Align");
        QVERIFY(!figure("Matches").isEmpty());
        limit.clear();
        click(*m_window, "Change options");
        QCOMPARE(limit.text(), "8G");
    }

    void aBadFileIsExplainedAsPlainText()
    {
        const QString name = isWindows ? "&lt;notes.txt" : "<b>notes.txt";
        alignDroppedFiles({m_reference, m_scratch.write(name, "Dear colleague")});
        const auto& banner = findNamed<Banner>(*m_window, "problem");
        VERIFY_CONTAINS(banner.text(), name + " is not a sequence file");
        find<QLabel>(banner, [&](const QLabel& label) {
            return label.text() == banner.text() && label.textFormat() == Qt::PlainText;
        });
        QCOMPARE(findNamed<QListWidget>(*m_window, "Runs").count(), 0);

        m_window->openFiles({m_scratch.write("fake.wbproj", "Dear colleague")});
        QTRY_VERIFY(banner.text().contains("fake.wbproj is not a Warpbench project"));
    }

    void cancelStopsTheJobAndTheWindowGoesOn()
    {
        const Pipe idle(m_scratch);
        alignDroppedFiles({m_reference, idle.path()});
        findNamed<QProgressBar>(*m_window);
        click(*m_window, "Cancel");
        QTRY_COMPARE_WITH_TIMEOUT(findNamed<QLabel>(*m_window, "status").text(), "Cancelled", patienceMs);

        click(*m_window, "Try the example");
        VERIFY_CONTAINS(figure("Query covered"), "9");
        QCOMPARE(findNamed<QListWidget>(*m_window, "Runs").count(), 1);
        QVERIFY(m_window->close());
    }

    void timingBothDevicesSaysWhyItCannot()
    {
        alignDroppedFiles({m_reference, m_query});
        findNamed<DotPlot>(*m_window);
        qputenv("CUDA_VISIBLE_DEVICES", "-1");
        click(*m_window, "Time on CPU and GPU");
        qunsetenv("CUDA_VISIBLE_DEVICES");
        VERIFY_CONTAINS(findNamed<Banner>(*m_window, "problem").text(), "NVIDIA driver");
    }

    void aRunTimedOnBothOpensOnItsTimings()
    {
        m_window->openFiles({dataPath("version-1.wbproj")});
        QCOMPARE(figure("Device"), "GPU");
        QCOMPARE(findNamed<QCustomPlot>(*m_window).axisRectCount(), 2);
    }

    void optionsComeBackForAnotherRun()
    {
        alignDroppedFiles({m_reference, m_query});
        click(*m_window, "Change options");
        findNamed<QLineEdit>(*m_window, "Shortest match").setText("5000");
        click(*m_window, "Choose…");
        answerFileDialog(*m_window, m_scratch.path("long.paf"));
        click(*m_window, "Align");
        QCOMPARE(figure("Matches"), "1");
        QVERIFY(readFile(m_scratch.path("long.paf")).startsWith("one\t6000\t0\t6000\t+"));

        // The next run must not replace that file unasked.
        choose(*m_window, "Pages", "Genomes");
        QCOMPARE(findNamed<SettingsForm>(*m_window).request().settings.value("output"), "");
        clickRow(findNamed<QListWidget>(*m_window, "Runs"), 1);
        QCOMPARE(figure("Matches"), "2");
    }

    void unsavedRunsAreNotLostWithoutAQuestion()
    {
        alignDroppedFiles({m_reference, m_query});
        findNamed<DotPlot>(*m_window);
        QVERIFY(!m_window->close());
        click(findNamed<QMessageBox>(*m_window), "Save");
        answerFileDialog(*m_window, m_scratch.path("on close.wbproj"));
        QTRY_VERIFY_WITH_TIMEOUT(!m_window->isVisible(), patienceMs);
        QCOMPARE(Project::open(m_scratch.path("on close.wbproj")).runs().size(), 1);
    }

    void thePlotFollowsThePalette()
    {
        alignDroppedFiles({m_reference, m_query});
        auto& plot = findNamed<DotPlot>(*m_window);
        chooseFromMenu(*m_window, "Appearance", "Dark");
        QTRY_VERIFY(pixelsOf(plot, Colours(darkPalette()).primary) > 50);
        chooseFromMenu(*m_window, "Appearance", "Light");
        QTRY_VERIFY(pixelsOf(plot, Colours(lightPalette()).primary) > 50);
    }

private:
    QString figure(const QString& label) const { return findNamed<QLabel>(*m_window, label).text(); }

    void alignDroppedFiles(const QStringList& paths) const
    {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(paths.front()), QUrl::fromLocalFile(paths.back())});
        QDragEnterEvent enter({}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(m_window.get(), &enter);
        QApplication::sendEvent(m_window.get(), &drop);
        click(*m_window, "What matches exactly?");
        click(*m_window, "Align");
    }

    Scratch m_scratch;
    QString m_reference;
    QString m_query;
    std::unique_ptr<MainWindow> m_window;
};

QTEST_MAIN(WindowTest)
#include "tst_window.moc"
