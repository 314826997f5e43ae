#include "tests/support/recorded.h"
#include "tests/support/scratch.h"
#include "tests/ui/gestures.h"
#include "tests/ui/shown_window.h"
#include "ui/kernel/code_views.h"
#include "ui/kernel/lab_view.h"
#include "ui/widgets/banner.h"

#include <QSignalSpy>
#include <QTreeWidget>

using namespace warpbench::test;
using namespace warpbench::ui;

class KernelPageTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        QApplication::setOrganizationName("warpbench-kernel-page-tests");
    }

    void init()
    {
        qputenv("WARPBENCH_DATA", m_scratch.path(QTest::currentTestFunction()).toUtf8());
        m_path = m_scratch.write("k.cu", source);
        m_window = shownWindow();
        m_window->openFiles({m_path});
    }

    void cleanup() { m_window.reset(); }

    void anErrorIsMarkedUntilItIsMended()
    {
        editor().goTo(3);
        QTest::keyClicks(&editor(), "tile[0] = nope;");
        awaitBanner("nope");
        QVERIFY(editor().markersAtLine(2) != 0);
        VERIFY_CONTAINS(editor().annotation(2), "undefined");

        for (int count = 0; count < 5; ++count)
            QTest::keyClick(&editor(), Qt::Key_Backspace);
        QTest::keyClicks(&editor(), "a[2];");
        awaitBanner("1 kernel");
        QCOMPARE(editor().markersAtLine(2), 0U);
        QCOMPARE(findNamed<QTreeWidget>(*m_window, "Resources")
                     .findItems("Shared", Qt::MatchExactly)
                     .at(0)
                     ->text(1),
                 "256 B");
        openTab(*m_window, "PTX");
        VERIFY_CONTAINS(findNamed<ListingView>(*m_window, "PTX").text(), "ld.shared");
    }

    void aFileIsFollowedButTypedTextStays()
    {
        m_scratch.write("k.cu", "// first\r\n");
        QTRY_COMPARE(editor().text(), "// first\n");
        QTest::keyClicks(&editor(), "mine");
        m_scratch.write("k.cu", "// second\r\n");
        awaitBanner("changed elsewhere");
        QCOMPARE(editor().text(), "mine// first\n");

        QTest::keyClick(&editor(), Qt::Key_S, Qt::ControlModifier);
        answerFileDialog(*m_window, m_scratch.path("mine.cu"));
        QTRY_COMPARE(readFile(m_scratch.path("mine.cu")), "mine// first\r\n");
        QCOMPARE(readFile(m_path), "// second\r\n");
    }

    void unsavedTextIsThereInTheNextWindow()
    {
        QTest::keyClicks(&editor(), "mine");
        m_window = shownWindow();
        choose(*m_window, "Pages", "Kernels");
        QCOMPARE(editor().text(), QString("mine") + source);
        QCOMPARE(readFile(m_path), source);
    }

    void aProjectsSourceIsAskedAbout()
    {
        const QString project = m_scratch.path("theirs.wbproj");
        runProgram({"kernel", "build", m_scratch.write("theirs.cu", "__global__ void theirs() {}"),
                    "--project", project});
        m_window->openFiles({project});
        openTab(*m_window, "Source");
        VERIFY_CONTAINS(findNamed<CodeView>(*m_window, "Saved source").text(), "theirs()");
        click(*m_window, "Edit");
        QCOMPARE(m_window->findChild<SourceEditor*>()->text(), source);
        click(*m_window, "Yes");
        VERIFY_CONTAINS(editor().text(), "theirs()");
    }

    void anEditedRunKeepsItsArrays()
    {
        warpbench::kernel::Settings saved;
        saved.path = "/gone/k.cu";
        saved.sources = {{"k.cu", "// lab: a = load('a.npy')\n__global__ void k(int* a) {}"}};
        saved.arrayPaths = QStringList{"/gone/a.npy"};
        auto& lab = findNamed<LabView>(*m_window);
        lab.edit(saved);
        QTest::keyClicks(&editor(), "// lab: b = load('/new.npy')");
        QTest::keyClick(&editor(), Qt::Key_Return);
        const QSignalSpy requests(&lab, &LabView::submitted);
        click(lab, "Run");
        QCOMPARE(requests.at(0).at(0).value<warpbench::Request>().settings.value("arrays"),
                 QJsonArray({"/new.npy", "/gone/a.npy"}));
    }

    void anothersCaptureIsAskedAboutAndGivesASkeleton()
    {
        m_window->openFiles({dataPath("version-1-linked.wbcapture")});
        QCOMPARE(m_window->findChild<SourceEditor*>()->text(), source);
        click(*m_window, "Yes");
        QTRY_VERIFY(editor().text().contains("Arg0 arg0"));
    }

private:
    static constexpr const char* source =
        "__global__ void k(int* a) {\n__shared__ int tile[64];\n\n__syncthreads();\n*a = tile[a[1]];\n}\n";

    SourceEditor& editor() const { return findNamed<SourceEditor>(*m_window); }

    void awaitBanner(const QString& words) const
    {
        find<Banner>(*m_window, [&](const Banner& banner) { return banner.text().contains(words); });
    }

    Scratch m_scratch;
    QString m_path;
    std::unique_ptr<MainWindow> m_window;
};

QTEST_MAIN(KernelPageTest)
#include "tst_kernel_page.moc"
