// The window with another machine, against a real sshd and a real Slurm.

#include "core/project/project.h"
#include "tests/support/servers.h"
#include "tests/ui/gestures.h"
#include "tests/ui/shown_window.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/file_box.h"
#include "ui/widgets/table_view.h"

#include <QLabel>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QSettings>
#include <QStatusBar>

using namespace warpbench;
using namespace warpbench::test;
using namespace warpbench::ui;

class RemoteWindowTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (const QString problem = m_server.problem() + m_cluster.problem(); !problem.isEmpty())
            QSKIP(qPrintable(problem));
        QApplication::setOrganizationName("warpbench-remote-window-tests");
        qputenv("WARPBENCH_DATA", m_scratch.path("data").toUtf8());
    }

    void init()
    {
        QSettings().clear();
        QFile::remove(m_project);
        m_server.setEnvironment(withFakeDriver({m_cluster.setting(), "FAKE_CUDA_MIB=16"}));
        m_cluster.setOpen(true);
        m_window = shownWindow();
    }

    void cleanup()
    {
        m_window.reset();
        QTRY_COMPARE_WITH_TIMEOUT(m_cluster.queue(), QStringList(), patienceMs);
        QTRY_COMPARE_WITH_TIMEOUT(m_server.processes("worker") + m_server.processes("agent"), QList<qint64>(),
                                  patienceMs);
        QCOMPARE(m_server.cached("jobs"), QStringList());
    }

    void pagesShowAndUseTheChosenMachine()
    {
        addMachine("box");
        choose(*m_window, "Pages", "Devices");
        QCOMPARE(findNamed<QLabel>(*m_window, "Memory").text(), "16 MiB");
        choose(*m_window, "Pages", "Doctor");
        click(*m_window, "Check that machine");
        awaitRun("Diagnosis of box");

        choose(*m_window, "Pages", "Genomes");
        m_window->openFiles({m_files[0]});
        QFile::copy(m_files[1], m_server.home("there.fa"));
        click(findNamed<FileBox>(*m_window, "Queries"), "Already there…");
        findNamed<QPlainTextEdit>(findNamed<QDialog>(*m_window)).setPlainText(" there.fa\n\n");
        click(*m_window, "Add");
        click(*m_window, "Map");
        awaitRun("there against reference");
        QVERIFY(m_window->height() <= 768);

        m_window = shownWindow();
        QCOMPARE(chooser().text(), "box");
        useChooser("Remove this one");
        QCOMPARE(chooser().text(), "This computer");
    }

    void theDialogSaysWhatIsWrong()
    {
        useChooser("Add a machine…");
        type("Machine", "me:secret@box");
        VERIFY_CONTAINS(findNamed<QLabel>(*m_window, "outcome").text(), "takes no password");
        type("Machine", "me@box");
        click(*m_window, "Submit jobs through Slurm");
        type("Time limit", "soon");
        VERIFY_CONTAINS(findNamed<QLabel>(*m_window, "outcome").text(), "A time limit is written like");
        type("Time limit", "2h");
        type("For sbatch", R"(--mem=8G "--comment=a b")");
        click(*m_window, "Add");
        useChooser("Edit this one…");
        VERIFY_CONTAINS(findNamed<QLabel>(*m_window, "outcome").text(),
                        "slurm://me@box?time=2h&sbatch=--mem=8G&sbatch=--comment=a%20b");
    }

    void aJobIsCancelledOrLosesItsConnection()
    {
        addMachine("box");
        choose(*m_window, "Pages", "Trace");
        type("Program", "sleep");
        type("Arguments", "600");
        for (const bool isDropped : {false, true}) {
            click(*m_window, "Record");
            QTRY_VERIFY_WITH_TIMEOUT(!m_server.processes("worker").isEmpty(), patienceMs);
            if (isDropped)
                killProcess(m_server.clients().at(0));
            else
                click(*m_window, "Cancel");
            QTRY_COMPARE_WITH_TIMEOUT(findNamed<QLabel>(*m_window, "status").text(),
                                      isDropped ? "The job failed" : "Cancelled", patienceMs);
        }
        VERIFY_CONTAINS(findNamed<Banner>(*m_window, "problem").text(), "The connection to box was lost.");
    }

    void aSubmittedJobOutlivesTheWindow()
    {
        m_cluster.setOpen(false);
        addMachine("box", true);
        m_window->runExample();
        QTRY_VERIFY_WITH_TIMEOUT(awayState().contains("waits in the queue (PartitionDown)"), patienceMs);
        // It may be listed before the worker that sent it has ended.
        QTRY_VERIFY_WITH_TIMEOUT(!m_window->statusBar()->findChild<QProgressBar*>()->isVisible(), patienceMs);
        m_window->close();
        VERIFY_CONTAINS(findNamed<QMessageBox>(*m_window).text(), "only this project can collect");
        click(*m_window, "Save");
        answerFileDialog(*m_window, m_project);
        QTRY_VERIFY_WITH_TIMEOUT(!m_window->isVisible(), patienceMs);
        m_window.reset();
        QCOMPARE(m_cluster.queue(), QStringList{"PENDING"});
        m_cluster.setOpen(true);
        QTRY_COMPARE_WITH_TIMEOUT(m_cluster.queue(), QStringList(), patienceMs);

        m_window = shownWindow();
        m_window->openFiles({m_project});
        click(*m_window, "Show it");
        QCOMPARE(Project::open(m_project).run(1).environment["target"], "slurm://box");
        QTRY_VERIFY(!m_window->findChild<QListWidget*>("With Slurm")->isVisible());
    }

    void aSubmittedJobIsTakenUpAgainAndCancelled()
    {
        m_cluster.setOpen(false);
        addMachine("box", true);
        choose(*m_window, "Pages", "Benchmarks");
        click(*m_window, "Run");
        QTRY_VERIFY_WITH_TIMEOUT(awayState().contains("waits in the queue"), patienceMs);
        killProcess(m_server.clients().at(0));
        VERIFY_CONTAINS(findNamed<Banner>(*m_window, "problem").text(), "is still with Slurm");
        click(*m_window, "Connect");
        QTRY_VERIFY_WITH_TIMEOUT(awayState().contains("waits in the queue"), patienceMs);
        click(*m_window, "Cancel job");
        click(*m_window, "Yes");
        QTRY_VERIFY_WITH_TIMEOUT(!m_window->isWindowModified(), patienceMs);
    }

    void aJobOnNodesShowsTheirTable()
    {
        addMachine("slurm://box?nodes=all");
        choose(*m_window, "Pages", "Devices");
        click(*m_window, "Save a snapshot");
        QCOMPARE(findNamed<TableView>(*m_window, "Nodes").topLevelItem(0)->text(0), "n1");
    }

    void warpbenchIsCopiedOnRequestAndTheJobGoesOn()
    {
        m_server.setEnvironment({}, false);
        addMachine("box");
        m_window->openFiles(m_files);
        click(*m_window, "Map");
        VERIFY_CONTAINS(findNamed<Banner>(*m_window, "message").text(), "box does not have Warpbench.");
        click(*m_window, "Copy Warpbench");
        awaitRun("query0 against reference");
    }

private:
    QPushButton& chooser() const { return findNamed<QPushButton>(*m_window, "Run on"); }

    /// A click on the button would wait in the menu's own loop.
    void useChooser(const QString& text) const
    {
        QMenu& menu = *chooser().menu();
        menu.popup({});
        QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(&menuAction(menu, text)).center());
    }

    void type(const QString& field, const QString& text) const
    {
        findNamed<QLineEdit>(*m_window, field).setText(text);
    }

    void addMachine(const QString& name, bool usesSlurm = false) const
    {
        useChooser("Add a machine…");
        type("Machine", name);
        if (usesSlurm)
            click(*m_window, "Submit jobs through Slurm");
        click(*m_window, "Add");
    }

    void awaitRun(const QString& name) const
    {
        find<QListWidget>(*m_window, [&](const QListWidget& list) {
            return !list.selectedItems().isEmpty() && list.selectedItems().front()->text() == name;
        });
    }

    QString awayState() const { return findNamed<QLabel>(*m_window, "queue").text(); }

    SshServer m_server;
    SlurmCluster m_cluster{1};
    Scratch m_scratch;
    QStringList m_files = writeGenomes(m_scratch, 1);
    QString m_project = m_scratch.path("runs.wbproj");
    std::unique_ptr<MainWindow> m_window;
};

QTEST_MAIN(RemoteWindowTest)
#include "tst_ssh_slurm_window.moc"
