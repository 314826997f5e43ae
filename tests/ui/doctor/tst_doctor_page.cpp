#include "tests/support/program.h"
#include "tests/support/scratch.h"
#include "tests/support/toolchain.h"
#include "tests/ui/gestures.h"
#include "tests/ui/shown_window.h"
#include "ui/widgets/banner.h"

#include <QLabel>
#include <QListWidget>
#include <QMessageBox>
#include <QPlainTextEdit>

using namespace warpbench::test;
using namespace warpbench::ui;

class DoctorPageTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        QApplication::setOrganizationName("warpbench-doctor-page-tests");
        qputenv("WARPBENCH_DATA", m_scratch.path("data").toUtf8());
    }

    void init()
    {
        useFakeDriver("FAKE_CUDA_FAIL=");
        m_window = shownWindow();
        choose(*m_window, "Pages", "Doctor");
    }

    void cleanup() { m_window.reset(); }

#ifdef Q_OS_UNIX
    void aStaleDllGoesFromFindingToFixToRecheckToUndo_data()
    {
        QTest::addColumn<QString>("button");
        QTest::newRow("Copy") << "Apply fix 1…";
        QTest::newRow("Rename") << "Apply fix 2…";
    }

    void aStaleDllGoesFromFindingToFixToRecheckToUndo()
    {
        if (!isInstalled(mingw64))
            QSKIP("MinGW is not installed.");
        QFETCH(const QString, button);
        const Scratch scratch;
        const StaleDllCase stale(scratch.path());
        const QString beside = QFileInfo(stale.program).path() + "/cudart.dll";
        const QByteArray staleBytes = readFile(stale.staleDll);
        qputenv("WINEPREFIX", stale.prefix.toUtf8());
        click(*m_window, "Choose a program…");
        answerFileDialog(*m_window, stale.program);
        QCOMPARE(label("finding"), "The wrong copy of a library is loaded");
        QCOMPARE(label("Runtime and toolkit"), "Runtime and toolkit · broken");
        find<QLabel>(*m_window, [](const QLabel& text) {
            return text.text().endsWith("cudart.dll (version 1.1), from System32.");
        });

        click(*m_window, button);
        VERIFY_CONTAINS(findNamed<QMessageBox>(*m_window).text(), QTest::currentDataTag());
        QVERIFY(!QFile::exists(beside) && QFile::exists(stale.staleDll));
        click(*m_window, "Apply");
        VERIFY_CONTAINS(findNamed<Banner>(*m_window, "outcome").text(), "is gone");
        QVERIFY(QFile::exists(beside) ? readFile(beside) == readFile(stale.goodDll)
                                      : !QFile::exists(stale.staleDll));

        click(*m_window, "Undo");
        QTRY_COMPARE_WITH_TIMEOUT(label("finding"), "The wrong copy of a library is loaded", patienceMs);
        QVERIFY(!QFile::exists(beside));
        QCOMPARE(readFile(stale.staleDll), staleBytes);
    }
#endif

    void aPastedLogIsDiagnosedAndStaysText()
    {
        findNamed<QPlainTextEdit>(*m_window).setPlainText(
            "<b>Failed to initialize NVML: Driver/library version mismatch");
        click(*m_window, "Diagnose");
        QCOMPARE(label("Driver library"), "Driver library · broken");
        QCOMPARE(
            find<QLabel>(*m_window, [](const QLabel& text) { return text.text().startsWith("<b>Failed"); })
                .textFormat(),
            Qt::PlainText);
    }

    void aQuestionTakesItsAnswer()
    {
        findNamed<QPlainTextEdit>(*m_window).setPlainText("no kernel image is available");
        click(*m_window, "Diagnose");
        QCOMPARE(label("Program"), "Program · suspect");
        findLabelled<QPlainTextEdit>(*m_window, "Answer").setPlainText("GeForce GTX 1080");
        click(*m_window, "Go on");
        QTRY_COMPARE_WITH_TIMEOUT(label("Program"), "Program · broken", patienceMs);
        QCOMPARE(label("finding"), "The program has no code for a GPU this old");
    }

    void aFailedJobLeadsToTheDoctorWhichChecksAFixByHand()
    {
        useFakeDriver("FAKE_CUDA_FAIL=cuDevicePrimaryCtxRetain=802");
        choose(*m_window, "Pages", "Benchmarks");
        click(*m_window, "Run");
        useFakeDriver("FAKE_CUDA_FAIL=cuInit=802");
        click(findNamed<Banner>(*m_window, "problem"), "Ask the doctor");
        QCOMPARE(label("finding"), "Fabric Manager is not running");
        click(*m_window, "Done: check again");
        VERIFY_CONTAINS(findNamed<Banner>(*m_window, "outcome").text(), "still found");
        useFakeDriver("FAKE_CUDA_FAIL=");
        click(*m_window, "Done: check again");
        QTRY_VERIFY_WITH_TIMEOUT(findNamed<Banner>(*m_window, "outcome").text().contains("is gone"),
                                 patienceMs);
    }

private:
    QString label(const QString& name) const { return findNamed<QLabel>(*m_window, name).text(); }

    Scratch m_scratch;
    std::unique_ptr<MainWindow> m_window;
};

QTEST_MAIN(DoctorPageTest)
#include "tst_doctor_page.moc"
