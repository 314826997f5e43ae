// The driver loads this library because CUDA_INJECTION64_PATH names it, and calls InitializeInjection().

#include "cuda/tracer/call_recorder.h"
#include "cuda/tracer/cupti_library.h"
#include "cuda/tracer/gpu_recorder.h"
#include "cuda/tracer/library_watch.h"
#include "cuda/tracer/raw_writer.h"

#include <pthread.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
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
    flushGpuRecords(isFinal);
    watchLibraries();
    if (isFinal) {
        flushesInto = 0;
        setOpen(false);
    }
}

/// With every signal blocked, so that the program's own threads get them all.
void startFlushing()
{
    const auto run = [](void* /*argument*/) -> void* {
        pthread_setname_np(pthread_self(), "warpbench");
        while (flushesInto != 0) {
            std::this_thread::sleep_for(flushInterval);
            flush(false);
            prepareSpareChunk();
        }
        return nullptr;
    };
    sigset_t all;
    sigset_t programs;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &programs);
    if (pthread_t thread{}; pthread_create(&thread, nullptr, run, nullptr) == 0)
        pthread_detach(thread);
    pthread_sigmask(SIG_SETMASK, &programs, nullptr);
}

void start()
{
    const Uncancellable here;
    if (!openFile())
        return;
    const bool isRecording = loadCupti() && startRecordingCalls();
    watchLibraries();
    if (!isRecording)
        return;
    startRecordingGpu();
    setOpen(true);
    flushesInto = fileGeneration();
    const auto unlock = [] { watchingLibraries.unlock(); };
    pthread_atfork([] { watchingLibraries.lock(); }, unlock, unlock);
    (void)std::atexit([] { flush(true); });
    startFlushing();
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
