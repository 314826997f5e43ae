#pragma once

#include "tests/support/program.h"
#include "tests/support/scratch.h"
#include "tests/support/traces.h"
#include "tests/ui/gestures.h"
#include "tests/ui/shown_window.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/question.h"

#include <QLabel>
#include <QSettings>

namespace warpbench::test {

inline constexpr const char* noGpu = "FAKE_CUDA_DEVICES=";

/// A window as a new user first sees it, on a machine with the fake driver. It puts the environment back.
class FreshWindow {
public:
    explicit FreshWindow(const QString& driverSettings = "FAKE_CUDA_MIB=16")
    {
        QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        QApplication::setOrganizationName("warpbench-" + QApplication::applicationName());
        QSettings().clear();
        qputenv("WARPBENCH_DATA", scratch.path("data").toUtf8());
        qputenv("WARPBENCH_CUPTI", fakeCuptiPath().toUtf8());
        useFakeDriver(driverSettings);
        start();
    }

    ~FreshWindow()
    {
        m_window.reset();
        for (const QString& name : QProcessEnvironment::systemEnvironment().keys()) {
            if (m_environment.contains(name))
                qputenv(qPrintable(name), m_environment.value(name).toLocal8Bit());
            else
                qunsetenv(qPrintable(name));
        }
    }

    Q_DISABLE_COPY_MOVE(FreshWindow)

    /// Again, after the last has closed.
    void start()
    {
        m_window = shownWindow(700); // What a title bar and a panel leave of 768.
        m_window->activateWindow();
        m_window->greet(true);
    }

    ui::MainWindow& operator*() const { return *m_window; }
    ui::MainWindow* operator->() const { return m_window.get(); }

    void goTo(const QString& page) const { choose(*m_window, "Pages", page); }
    QString label(const QString& name) const { return findNamed<QLabel>(*m_window, name).text(); }
    QString banner(const QString& name) const { return findNamed<ui::Banner>(*m_window, name).text(); }

    /// Waits for words to be on show.
    bool says(const QString& words) const
    {
        const auto hasThem = [&](const QLabel* label) {
            return label->isVisible() && label->text().contains(words);
        };
        return QTest::qWaitFor(
            [&] { return std::ranges::any_of(m_window->findChildren<QLabel*>(), hasThem); }, patienceMs);
    }

    bool reachesRuns(int count) const
    {
        return QTest::qWaitFor([&] { return findNamed<QListWidget>(*m_window, "Runs").count() == count; },
                               patienceMs);
    }

    void record(const QString& steps) const
    {
        goTo("Trace");
        findNamed<QLineEdit>(*m_window, "Program").setText(fakeProgramPath());
        auto& arguments = findNamed<QLineEdit>(*m_window, "Arguments");
        arguments.setText(steps);
        arguments.setFocus();
        QTest::keyClick(&arguments, Qt::Key_Return);
    }

    /// The only one that the fake driver can do.
    void benchmarkMemory() const
    {
        goTo("Benchmarks");
        for (QAbstractButton* box : m_window->findChildren<QAbstractButton*>()) {
            if (box->isVisible() && box->isChecked() && box->text() != "Memory")
                box->click();
        }
        click(*m_window, "Run");
    }

    void report(const QString& format, const QString& path) const
    {
        click(*m_window, "Report…");
        click(findNamed<ui::FormDialog>(*m_window), format);
        click(findNamed<ui::FormDialog>(*m_window), "Save as…");
        answerFileDialog(*m_window, path);
        QVERIFY(says(path));
    }

    /// Its text, on one line.
    QString reportAsPdf() const
    {
        const QString path = scratch.path("report.pdf");
        report("PDF", path);
        return QString(runScript(R"(pdftotext -layout "$1" -)", {path}).out).simplified();
    }

    Scratch scratch;

private:
    QProcessEnvironment m_environment = QProcessEnvironment::systemEnvironment();
    std::unique_ptr<ui::MainWindow> m_window;
};

} // namespace warpbench::test
