// Usage: project_benchmark PROJECT COUNT
// Copies the project's runs over and over into one of COUNT runs, and times that in the real window.

#include "core/project/project.h"
#include "core/project/run_choice.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QLineEdit>
#include <QListWidget>
#include <QTemporaryDir>

#include <iostream>

using namespace warpbench;

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments();
    const int count = arguments.value(2).toInt();
    if (count < 1 || !Project::isAt(arguments[1]))
        return 2;
    const Project source = Project::open(arguments[1]);
    const QList<qint64> known = idsOf(source.runs());
    QList<qint64> ids;
    while (ids.size() < count)
        ids << known.value(ids.size() % std::max<qsizetype>(1, known.size()));
    const QTemporaryDir scratch;
    const QString path = scratch.filePath("many.wbproj");
    Project::openOrCreate(path).addRunsOf(source, ids);

    ui::MainWindow window({});
    window.resize(1920, 1080);
    window.show();
    QApplication::processEvents();
    const auto* runs = window.findChild<QListWidget*>("Runs");
    QElapsedTimer timer;
    const auto say = [&](const char* what) {
        window.repaint();
        std::cout << what << ": " << timer.restart() << " ms\n";
    };
    timer.start();
    window.openFiles({path});
    while (runs->count() < count)
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    say("All runs listed");
    ui::backgroundPool().waitForDone();
    QApplication::processEvents();
    say("Then the newest shown");
    window.findChild<QLineEdit*>("Search the runs")->setText("h100 trace");
    say("A search");
    std::cout << "The file has " << QFileInfo(path).size() / 1024 / 1024 << " MiB\n";
}
