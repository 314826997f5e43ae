#include "cuda/tracer/bridge_recorder.h"

#include "cuda/tracer/raw_writer.h"
#include "cuda/tracer/recorders.h"

#include <atomic>

namespace warpbench::tracer {
namespace {

/// A callback may call CUDA while its thread is still in the call that led to it.
thread_local int depth = 0;

std::uint32_t define(std::string_view name, bool isDrivers)
{
    static std::atomic<std::uint32_t> count;
    const std::uint32_t id = raw::firstBridgedFunction + 2 * count++ + (isDrivers ? 1 : 0);
    write(raw::Function{id}, name);
    return id;
}

void enter(std::uint32_t function, std::string_view arguments)
{
    if (depth++ > 0)
        return;
    setInBridgedCall(true);
    write(raw::Enter{nowNs(), function, 0});
    write(raw::Arguments{}, arguments);
}

void leave(std::uint64_t timeNs, std::uint32_t result, std::string_view arguments)
{
    if (--depth > 0)
        return;
    setInBridgedCall(false);
    if (!arguments.empty())
        write(raw::Arguments{}, arguments);
    write(raw::Leave{timeNs, result});
}

void report(std::string_view problem)
{
    write(raw::Problem{raw::Problem::Cause::Bridge}, problem);
}

} // namespace
} // namespace warpbench::tracer

const warpbench::tracer::BridgeRecorder* warpbenchBridgeRecorder1(const char* programName)
{
    using namespace warpbench::tracer;
    static constexpr BridgeRecorder recorder{nowNs, define, enter, leave, report};
    if (!openFile())
        return nullptr;
    nameProgram(programName);
    return &recorder;
}
