// Times a large trace in the real window.
//   timeline_benchmark make FILE EVENTS   Writes a made-up trace
//   timeline_benchmark open FILE          Opens a trace, then zooms and pans through it

#include "tests/support/trace_maker.h"
#include "ui/trace/timeline_view.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QScrollBar>

#include <sys/resource.h>

#include <iostream>

using namespace warpbench;

namespace {

/// Four threads, each of which launches kernels of many names into two streams, inside nested ranges.
trace::Trace makeTrace(std::int64_t eventCount)
{
    using namespace trace;
    constexpr std::int64_t launchNs = 20'000;
    std::mt19937 random(1);
    const auto below = [&](std::uint32_t limit) { return static_cast<std::uint32_t>(random() % limit); };
    TraceBuilder builder(TraceBuilder::Correlations::PerProcess);
    const std::uint32_t process = builder.process(1);
    std::int64_t count = 0;
    for (std::uint32_t launch = 0; count < eventCount; ++launch) {
        const std::int64_t thread = launch % 4;
        const std::int64_t round = launch / 4;
        const auto add = [&](Lane::Type type, std::int64_t id, std::int64_t offsetNs, std::int64_t durationNs,
                             const Action& action) {
            builder.add({type, process, 0, id},
                        {round * launchNs + offsetNs, durationNs, builder.action(action),
                         type == Lane::Type::Ranges ? 0 : launch + 1, 0,
                         static_cast<std::uint16_t>(type == Lane::Type::Calls && below(100'000) == 0),
                         Status::Done});
            ++count;
        };
        const std::string name =
            "void at::native::elementwise_kernel<" + std::to_string(below(200)) + ", Functor<float>>(int)";
        add(Lane::Type::Calls, thread, below(1000), 3000 + below(3000),
            {Kind::RuntimeCall, builder.text("cudaLaunchKernel")});
        add(Lane::Type::Stream, 2 * thread + below(2), 8000 + below(2000), 1000 + below(15'000),
            {Kind::Kernel, builder.text(name), 0, {1 + below(64), 1, 1}, {256, 1, 1}, 32});
        for (const std::int64_t length : {10'000, 100, 4}) {
            if (round % length == 0)
                add(Lane::Type::Ranges, thread, 0, length * launchNs - 100,
                    {Kind::Range, builder.text("step")});
        }
        if (launch % 50 == 0)
            builder.addAllocation(process, round * launchNs, below(500), below(1 << 24), below(2) == 0);
    }
    return std::move(builder).finish();
}

double millisecondsOf(const std::function<void()>& work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

void open(const QString& path)
{
    ui::MainWindow window({});
    window.resize(1920, 1080);
    window.show();
    ui::TimelineView* timeline = nullptr;
    std::cout << "Opens in " << millisecondsOf([&] {
        window.openFiles({path});
        for (; !timeline || !timeline->isVisible(); timeline = window.findChild<ui::TimelineView*>())
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        timeline->viewport()->repaint();
    }) << " ms\n";

    std::vector<double> frames;
    const trace::Span whole = timeline->scale().span();
    for (std::int64_t lengthNs = whole.endNs; lengthNs > 1000; lengthNs = lengthNs * 2 / 3) {
        for (int place = 0; place < 5; ++place) {
            const std::int64_t beginNs = (whole.endNs - lengthNs) / 4 * place;
            timeline->showSpan({beginNs, beginNs + lengthNs});
            timeline->verticalScrollBar()->setValue(timeline->verticalScrollBar()->maximum() * (place % 2));
            for (; timeline->state().scale != timeline->scale(); QApplication::processEvents())
                frames.push_back(millisecondsOf([&] { timeline->viewport()->repaint(); }));
        }
    }
    std::ranges::sort(frames);
    std::cout << frames.size() << " frames: median " << frames[frames.size() / 2] << " ms, longest "
              << frames.back() << " ms\n";
    std::cout << "Selecting an event takes " << millisecondsOf([&] { timeline->select(1000); }) << " ms\n";
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::cout << "Peak memory " << usage.ru_maxrss / 1024 << " MiB\n";
}

} // namespace

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments();
    if (arguments.size() == 4 && arguments[1] == "make")
        test::saveTrace(makeTrace(arguments[3].toLongLong()), arguments[2]);
    else if (arguments.size() == 3 && arguments[1] == "open" && Project::isAt(arguments[2]))
        open(arguments[2]);
    else
        return 2;
}
