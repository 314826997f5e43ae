#include "core/capture/traced_launch.h"

#include "registry.h"

namespace warpbench::capture {

std::optional<trace::EventIndex> typicalLaunchOf(const trace::Trace& trace, const QString& kernel)
{
    const std::string name = kernel.toStdString();
    std::array<std::vector<const trace::Event*>, 2> byRole;
    for (const trace::Event& event : trace.events) {
        if (trace.actionOf(event).kind == trace::Kind::Kernel && trace.nameOf(event) == name)
            byRole.at(trace.actionOf(event).role == trace::Role::InGraph ? 1 : 0).push_back(&event);
    }
    std::vector<const trace::Event*>& launches = byRole.at(byRole[0].empty() ? 1 : 0);
    if (launches.empty())
        return std::nullopt;
    const auto middle = launches.begin() + std::ssize(launches) / 2;
    std::ranges::nth_element(launches, middle, {}, &trace::Event::durationNs);
    return trace.indexOf(**middle);
}

Settings settingsFor(const Run& recording, const trace::Trace& trace, trace::EventIndex launch)
{
    const trace::Event& chosen = trace.events[launch];
    const trace::Action& kernel = trace.actionOf(chosen);
    if (!recording.request.settings.contains("command"))
        throw InputError("This trace does not say how to run its program.",
                         "Record the program here, or name it under Capture in the kernel lab.");
    if (kernel.role == trace::Role::InGraph)
        throw InputError("That launch is part of a CUDA graph, from which it cannot be captured.",
                         "Choose a plain launch, or run the program without graphs.");
    Settings settings;
    settings.program =
        trace::Settings::fromJson(trace::Registration::kind().repetitionOf(recording).request.settings);
    settings.name = trace::toQString(trace.nameOf(chosen));
    settings.grid = QString("%1,%2,%3").arg(kernel.grid[0]).arg(kernel.grid[1]).arg(kernel.grid[2]);
    // A recording that began late has not seen the earlier launches, so its time may be of another.
    settings.tracedMs = settings.program.delaySeconds > 0 || settings.program.heedsProfilerCalls
                            ? 0
                            : static_cast<double>(chosen.durationNs) / 1e6;

    // As the tracer counts them: in the order of the calls, within the process.
    for (const trace::Row& row : trace.rows) {
        for (const trace::Event& event : trace.lanes[row.lane].process == trace.laneOf(launch).process
                                             ? trace.eventsIn(row)
                                             : std::span<const trace::Event>()) {
            const trace::Action& action = trace.actionOf(event);
            if (action.kind == trace::Kind::Kernel && action.role != trace::Role::InGraph &&
                action.grid == kernel.grid && event.correlation < chosen.correlation &&
                (action.name == kernel.name ||
                 trace.nameOf(event).find(trace.nameOf(chosen)) != std::string_view::npos))
                ++settings.launchNumber;
        }
    }
    return settings;
}

} // namespace warpbench::capture
