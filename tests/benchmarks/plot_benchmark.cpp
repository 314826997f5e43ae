// Zooms the real window into a project's newest run and out again, and times its frames.
// Usage: plot_benchmark PROJECT

#include "ui/align/dot_plot.h"
#include "ui/window/main_window.h"

#include <iostream>

using namespace warpbench;

namespace {

/// Keeps the longest time for which the window could not answer its user.
class StallMeter {
public:
    template <typename Condition>
    double millisecondsUntil(Condition condition)
    {
        QElapsedTimer total;
        total.start();
        for (bool isMet = false; !isMet; QThread::usleep(200)) {
            const double before = milliseconds(total);
            QApplication::processEvents();
            m_longest = std::max(m_longest, milliseconds(total) - before);
            isMet = condition();
        }
        return milliseconds(total);
    }

    double takeLongest() { return std::exchange(m_longest, 0); }

private:
    static double milliseconds(const QElapsedTimer& timer)
    {
        return static_cast<double>(timer.nsecsElapsed()) / 1e6;
    }

    double m_longest = 0;
};

void report(const char* name, std::vector<double> milliseconds)
{
    std::ranges::sort(milliseconds);
    std::cout << name << ": median " << milliseconds[milliseconds.size() / 2] << " ms, longest "
              << milliseconds.back() << " ms\n";
}

} // namespace

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    if (argc != 2) {
        std::cerr << "Usage: plot_benchmark PROJECT\n";
        return 2;
    }
    ui::MainWindow window({});
    window.resize(1920, 1080);
    window.show();
    StallMeter meter;
    meter.millisecondsUntil([] { return true; });
    meter.takeLongest();

    window.openFiles(QApplication::arguments().mid(1));
    ui::DotPlot* plot = nullptr;
    const auto isSharp = [&] { return (plot = window.findChild<ui::DotPlot*>()) && plot->isSharp(); };
    std::cout << "Open: " << meter.millisecondsUntil(isSharp) << " ms, longest stall " << meter.takeLongest()
              << " ms\n";
    meter.millisecondsUntil([] { return ui::backgroundPool().isIdle(); });
    meter.millisecondsUntil([] { return true; });
    std::cout << "Longest stall while the table sorts: " << meter.takeLongest() << " ms\n";

    std::vector<double> frames;
    std::vector<double> sharpenings;
    for (int step = 0; step < 80; ++step) {
        const QPointF centre = plot->axisRect()->center();
        QWheelEvent wheel(centre, centre, {}, {0, step < 40 ? 120 : -120}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(plot, &wheel);
        frames.push_back(meter.millisecondsUntil([&, turns = 0]() mutable { return ++turns == 2; }));
        sharpenings.push_back(frames.back() + meter.millisecondsUntil(isSharp));
    }
    report("Frame after a wheel step", frames);
    report("Until it is sharp", sharpenings);
    return 0;
}
