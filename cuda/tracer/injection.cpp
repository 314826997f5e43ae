// The driver loads this library because CUDA_INJECTION64_PATH names it, and calls InitializeInjection().

#include "cuda/tracer/capture_range.h"
#include "cuda/tracer/cupti_library.h"
#include "cuda/tracer/raw_writer.h"
#include "cuda/tracer/recorders.h"
#include "cuda/tracer/system.h"

#include <atomic>
#include <mutex>
#include <thread>

namespace warpbench::tracer {
namespace {

constexpr std::chrono::milliseconds flushInterval(50);

/// The generation of the file that CUPTI's records belong in, or 0. A forked copy must leave them alone.
std::atomic<std::uint32_t> flushesInto = 0;
std::mutex flushing;

/// Also held across fork(), so that the copy does not start with the loader locked.
std::mutex watchingLibraries;

void watchLibraries()
{
    const std::scoped_lock lock(watchingLibraries);
    guarded(recordNewLibraries);
}

void flush(bool isFinal)
{
    if (flushesInto != fileGeneration())
        return;
    const std::scoped_lock lock(flushing);
    if (flushesInto == 0)
        return;
    if (!isFinal)
        followCaptureRange();
    flushGpuRecords(isFinal);
    watchLibraries();
    if (isFinal) {
        flushesInto = 0;
        setOpen(false);
    }
}

void keepFlushing()
{
    while (flushesInto != 0) {
        std::this_thread::sleep_for(flushInterval);
        flush(false);
        prepareSpareChunk();
    }
}

/// As torchrun, or else Open MPI, gives it.
void recordRank()
{
    for (const auto& [rankName, sizeName] :
         {std::pair{"RANK", "WORLD_SIZE"}, {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"}}) {
        if (const std::optional<std::uint64_t> rank = numberIn(rankName)) {
            write(raw::Rank{static_cast<std::uint32_t>(*rank),
                            static_cast<std::uint32_t>(numberIn(sizeName).value_or(0))});
            return;
        }
    }
}

void start()
{
    const system::ThreadStateGuard here;
    if (!openFile())
        return;
    const bool isRecording = loadCupti() && !watchForLaunch() && startRecordingCalls();
    watchLibraries();
    if (!isRecording)
        return;
    recordRank();
    startRecordingGpu();
    followCaptureRange();
    setOpen(true);
    flushesInto = fileGeneration();
    const auto unlock = [] { watchingLibraries.unlock(); };
    system::aroundFork([] { watchingLibraries.lock(); }, unlock, unlock);
    system::atProgramEnd([] { flush(true); });
    system::runInBackground(keepFlushing);
}

} // namespace
} // namespace warpbench::tracer

extern "C" int InitializeInjection() // NOLINT(readability-identifier-naming)
{
    static std::atomic_flag hasStarted;
    if (!hasStarted.test_and_set())
        warpbench::tracer::guarded(warpbench::tracer::start);
    return 1;
}

/// For a program that reads its own trace before it ends.
extern "C" void warpbenchFinishTrace()
{
    warpbench::tracer::flush(true);
}
