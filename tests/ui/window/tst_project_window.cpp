#include "core/project/recovery.h"
#include "registry.h"
#include "tests/support/program.h"
#include "tests/support/recorded.h"
#include "tests/support/scratch.h"
#include "tests/support/system.h"
#include "tests/ui/gestures.h"
#include "tests/ui/shown_window.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/question.h"
#include "ui/widgets/table_view.h"

#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSettings>

using namespace warpbench;
using namespace warpbench::test;
using namespace warpbench::ui;

namespace {

constexpr const char* fasta = ">g\nACGTTGCAAGGCTTAACCGGTATATCGCGATTAC\n";

} // namespace

class ProjectWindowTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        QApplication::setOrganizationName("warpbench-project-tests");
    }

    void init()
    {
        QSettings().clear();
        m_scratch = std::make_unique<Scratch>();
        qputenv("WARPBENCH_DATA", qPrintable(m_scratch->path("data")));
        qunsetenv("XDG_RUNTIME_DIR");
        m_project = m_scratch->write("p.wbproj", readFile(everyKindPath()));
        m_genome = m_scratch->write("g.fa", fasta);
        openWindow();
    }

    void cleanup() { m_window.reset(); }

    void theExampleIsOfferedOnceAndShowsEveryKindAsRecorded()
    {
        m_window->greet(true);
        click(*m_window, "Open the example project");
        const Project example = Project::open(resourcePath("example.wbproj"));
        QTRY_COMPARE_WITH_TIMEOUT(runs().count(), example.runs().size(), patienceMs);
        QStringList kinds;
        for (const Run& run : example.runs())
            kinds << run.request.kind;
        forEachKind([&]<typename Kind>(Kind) { VERIFY_CONTAINS(kinds.join(' '), Kind::kind().name); });
        for (int row = 0; row < runs().count(); ++row) {
            runs().setCurrentRow(row, QItemSelectionModel::ClearAndSelect);
            waitForNote(example.run(runs().count() - row).note);
            VERIFY_CONTAINS(findNamed<Banner>(*m_window, "note").text(),
                            "Recorded on an H100, not on this computer.");
        }
        QVERIFY(m_window->findChild<Banner*>("problem")->isHidden());
        QVERIFY(m_window->close());

        openWindow();
        m_window->greet(true);
        QVERIFY(!m_window->findChild<Banner*>("message"));
    }

    void runsAreNamedNotedAndSearched()
    {
        openProject();
        chooseFromMenu(*m_window, "Runs", "Name and note…");
        auto& dialog = findNamed<FormDialog>(*m_window);
        QTest::keyClicks(&findNamed<QLineEdit>(dialog), "<b>After</b>");
        QTest::keyClicks(&findNamed<QPlainTextEdit>(dialog), "New cooler. ");
        QTest::keyClick(&findNamed<QLineEdit>(dialog), Qt::Key_Return);
        waitForNote("New cooler. ");
        QCOMPARE(Project::open(m_project).run(9).name, "<b>After</b>");

        QTest::keyClicks(&findNamed<QLineEdit>(*m_window, "Search the runs"), "COOLER bench");
        QCOMPARE(runs().count(), 1);
        QCOMPARE(runs().item(0)->text(), "<b>After</b>");
    }

    void aDeletionIsUndoneWhole()
    {
        openProject();
        select({4, 6});
        chooseFromMenu(*m_window, "Runs", "Delete");
        QTRY_COMPARE_WITH_TIMEOUT(runs().count(), 7, patienceMs);
        QCOMPARE(Project::open(m_project).runs().size(), 7);
        click(*m_window, "Undo");
        QTRY_COMPARE_WITH_TIMEOUT(runs().count(), 9, patienceMs);
        const Project project = Project::open(m_project);
        const Project original = Project::open(everyKindPath());
        QCOMPARE(project.run(5).toJson(), original.run(5).toJson());
        QCOMPARE(project.blocks(3, "event"), original.blocks(3, "event"));
    }

    void runsAreCopiedAndTheProjectIsRemembered()
    {
        openProject();
        select({0, 1});
        chooseFromMenu(*m_window, "Runs", "Copy to a project…");
        answerFileDialog(*m_window, m_scratch->path("other"));
        VERIFY_CONTAINS(findNamed<Banner>(*m_window, "message").text(), "2 runs");
        QCOMPARE(Project::open(m_scratch->path("other.wbproj")).runs().size(), 2);

        openWindow();

        QMenu* recent = menuAction(*menuAction(*m_window->menuBar(), "File").menu(), "Open recent").menu();
        recent->popup({});
        menuAction(*recent, QDir::toNativeSeparators(m_project)).trigger();
        QTRY_COMPARE_WITH_TIMEOUT(runs().count(), 9, patienceMs);
    }

    void aComparisonIsShownSwappedAndReported()
    {
        openProject();
        choose(*m_window, "Runs", "Diagnosis: after");
        click(*m_window, "Compare");
        QCOMPARE(findNamed<QLabel>(*m_window, "Fixed").text(), "1");
        click(*m_window, "Swap");
        QTRY_COMPARE_WITH_TIMEOUT(findNamed<QLabel>(*m_window, "New").text(), "1", patienceMs);

        click(*m_window, "Report…");
        click(findNamed<FormDialog>(*m_window),
              "Anonymous: no names, notes, paths, commands or serial numbers");
        click(findNamed<FormDialog>(*m_window), "Save as…");
        answerFileDialog(*m_window, m_scratch->path("sent"));
        VERIFY_CONTAINS(findNamed<Banner>(*m_window, "message").text(), "sent.html");
        VERIFY_CONTAINS(readFile(m_scratch->path("sent.html")), "New problems");
        QVERIFY(!readFile(m_scratch->path("sent.html")).contains("/data"));

        runProgram({"runs", m_project, "1", "--delete"});
        QTRY_VERIFY_WITH_TIMEOUT(m_window->findChild<Banner*>("note")->isHidden(), patienceMs);
        select({0, 2});
        QVERIFY(!menuAction(*menuAction(*m_window->menuBar(), "Runs").menu(), "Compare").isEnabled());
    }

    void whatAnotherProgramDoesIsNoticed()
    {
        openProject();
        runProgram({"align", "-C", "--project", m_project, m_genome, m_genome});
        QTRY_COMPARE_WITH_TIMEOUT(runs().count(), 10, patienceMs);
        QCOMPARE(runs().selectedItems().value(0)->text(), "The benchmarks again");
        runProgram({"runs", m_project, "9", "--note", "From outside"});
        waitForNote("From outside");
        runProgram({"runs", m_project, "9", "--delete"});
        QTRY_VERIFY_WITH_TIMEOUT(m_window->findChild<Banner*>("note")->isHidden(), patienceMs);
    }

    void jobsWaitTheirTurnAndOutliveOneThatFails()
    {
        Pipe pipe(*m_scratch);
        m_window->openFiles({m_genome, pipe.path()});
        click(*m_window, "What matches exactly?");
        click(*m_window, "Align");
        for (int count = 0; count < 3; ++count)
            click(*m_window, "Try the example");
        auto& waiting = find<QPushButton>(
            *m_window, [](const QPushButton& button) { return button.text() == "3 waiting"; });
        waiting.menu()->actions().front()->trigger();
        QCOMPARE(waiting.text(), "2 waiting");
        QCOMPARE(runs().count(), 0);

        QVERIFY(QTest::qWaitFor([&] { return pipe.tryToSend("Dear colleague\n"); }, patienceMs));
        QTRY_COMPARE_WITH_TIMEOUT(runs().count(), 2, patienceMs);
        VERIFY_CONTAINS(findNamed<Banner>(*m_window, "problem").text(),
                        "The job 'align -mumreference -l 20 -b g.fa pipe' failed.");
    }

    void runningAgainHelpsToFindAMovedInput()
    {
        m_window->openFiles({m_genome, m_genome});
        click(*m_window, "What matches exactly?");
        click(*m_window, "Align");
        findNamed<QLabel>(*m_window, "Matches");
        chooseFromMenu(*m_window, "Runs", "Run again");
        QTRY_COMPARE_WITH_TIMEOUT(runs().count(), 2, patienceMs);

        QDir(m_scratch->path()).mkpath("a/b");
        QFile::rename(m_genome, m_scratch->path("a/b/renamed.fa"));
        chooseFromMenu(*m_window, "Runs", "Run again");
        auto& dialog = findNamed<FormDialog>(*m_window);
        QCOMPARE(findNamed<TableView>(dialog).topLevelItem(0)->text(1), "Missing");
        QVERIFY(!dialog.actionButton()->isEnabled());
        click(dialog, "Search a folder…");
        answerFileDialog(dialog, m_scratch->path("a"));
        click(dialog, "Run");
        QTRY_COMPARE_WITH_TIMEOUT(runs().count(), 3, patienceMs);
        QCOMPARE(runs().item(0)->text(), "renamed against renamed");
    }

    /// While the window is open, its file is as a crash would leave it, apart from the lock.
    void anUntitledProjectComesBackAfterACrash()
    {
        m_window->openFiles({m_genome, m_genome});
        click(*m_window, "What matches exactly?");
        click(*m_window, "Align");
        findNamed<QLabel>(*m_window, "Matches");
        QCOMPARE(abandonedFiles(), QStringList());
        QDir(m_scratch->path()).mkpath("data.crashed/recovery");
        for (const QFileInfo& file : QDir(m_scratch->path("data/recovery")).entryInfoList(QDir::Files))
            QVERIFY(
                file.suffix() == "lock" ||
                QFile::copy(file.filePath(), m_scratch->path("data.crashed/recovery/" + file.fileName())));

        qputenv("WARPBENCH_DATA", qPrintable(m_scratch->path("data.crashed")));
        openWindow();
        m_window->greet(false);
        openProject();
        VERIFY_CONTAINS(findNamed<Banner>(*m_window, "message").text(), "runs that are in no project");

        openWindow();
        m_window->greet(true);
        QCOMPARE(findNamed<QLabel>(*m_window, "Matches").text(), "1");
        QVERIFY(m_window->isWindowModified());
        QCOMPARE(abandonedFiles(), QStringList());
    }

private:
    void openWindow() { m_window = shownWindow(900); }

    void openProject() const
    {
        m_window->openFiles({m_project});
        findNamed<Banner>(*m_window, "note");
    }

    QListWidget& runs() const { return findNamed<QListWidget>(*m_window, "Runs"); }

    void select(const QList<int>& rows) const
    {
        for (const int row : rows)
            QTest::mouseClick(runs().viewport(), Qt::LeftButton,
                              row == rows.front() ? Qt::NoModifier : Qt::ControlModifier,
                              runs().visualItemRect(runs().item(row)).center());
    }

    void waitForNote(const QString& start) const
    {
        find<Banner>(*m_window, [&](const Banner& banner) {
            return banner.objectName() == "note" && banner.text().startsWith(start);
        });
    }

    std::unique_ptr<Scratch> m_scratch;
    QString m_project;
    QString m_genome;
    std::unique_ptr<MainWindow> m_window;
};

QTEST_MAIN(ProjectWindowTest)
#include "tst_project_window.moc"
