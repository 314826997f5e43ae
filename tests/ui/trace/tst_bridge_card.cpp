#include "core/wine/prefix.h"
#include "tests/support/toolchain.h"
#include "tests/support/wine_prefix.h"
#include "tests/ui/gestures.h"
#include "tests/ui/shown_window.h"
#include "ui/trace/bridge_card.h"
#include "ui/trace/trace_view.h"
#include "ui/widgets/banner.h"

#include <QLabel>

using namespace warpbench;
using namespace warpbench::test;
using namespace warpbench::ui;
using State = wine::Prefix::State;

class BridgeCardTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (!isInstalled("wine"))
            QSKIP("Wine is not installed.");
        QApplication::setOrganizationName("warpbench-bridge-card-tests");
        WinePrefix::useEchoes();
    }

    void init()
    {
        m_window = shownWindow();
        m_window->openFiles({clientPath("driver.exe")});
        awaitVerdict("cannot be bridged");
    }

    void cleanup() { m_window.reset(); }

    void itInstallsAndRemovesTheBridge()
    {
        const wine::Prefix other(m_scratch.path("other"));
        type("Wine prefix", other.path());
        click(*m_window, "Install the bridge");
        QCOMPARE(other.state(), State::Installed);
        click(*m_window, "Remove the bridge");
        QCOMPARE(other.state(), State::Absent);
        type("Wine prefix", m_scratch.write("<b>file", "text"));
        awaitVerdict("<b>file is not a Wine prefix");
    }

    void itIsOnlyForWindowsPrograms()
    {
        const auto& card = findNamed<BridgeCard>(*m_window);
        type("Program",
             compile(mingw32,
                     QString("const char* dll = %1nvcuda.dll%1; int main() { return *dll; }").arg(QChar('"')),
                     m_scratch.path("old.exe")));
        awaitVerdict("only 64-bit programs");
        type("Program", m_scratch.write("cut.exe", "MZ"));
        awaitVerdict("damaged");
        type("Program", copyTo("/bin/true", m_scratch.path("linux.exe")));
        QVERIFY(!card.isVisible());
    }

    void itRecordsTheProgram()
    {
        type("Arguments", "refusals");
        click(*m_window, "Record");
        const auto& view = findNamed<TraceView>(*m_window);
        const auto saysWhy = [](const QLabel& label) {
            return label.text().contains("cuD3D11GetDevice is not supported");
        };
        QVERIFY(find<QLabel>(view, saysWhy).isVisible());
    }

    void itRunsTheProgramUntraced()
    {
        type("Arguments", "paths");
        click(*m_window, "Run without recording");
        awaitVerdict("runs on its own");
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(m_prefix.path() + "/drive_c/Kernels é/graph.dot"), patienceMs);
    }

private:
    void type(const QString& field, const QString& text)
    {
        findNamed<QLineEdit>(*m_window, field).setText(text);
    }

    void awaitVerdict(const QString& part)
    {
        find<Banner>(findNamed<BridgeCard>(*m_window),
                     [&](const Banner& banner) { return banner.text().contains(part); });
    }

    Scratch m_scratch;
    WinePrefix m_prefix;
    std::unique_ptr<MainWindow> m_window;
};

QTEST_MAIN(BridgeCardTest)
#include "tst_bridge_card.moc"
