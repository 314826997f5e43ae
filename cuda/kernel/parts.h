#pragma once

#include "core/job/job.h"
#include "cuda/kernel/captured_memory.h"
#include "cuda/kernel/compiler.h"

#include <future>

namespace warpbench::gpu {

/// Has `work` done on another thread, and reports progress meanwhile so that the wait is not taken for a
/// hang.
template <typename Result>
Result awaited(std::future<Result> work, const std::function<void()>& beat)
{
    while (work.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready)
        beat();
    return work.get();
}

/// The one that the job is to use. It is not opened yet, so that a compiler can start meanwhile.
/// One of that architecture comes first.
Card cardFor(std::optional<int> gpuIndex, const QString& architecture = {});

/// That card, and the job's capture with its addresses, if it has one.
std::pair<Card, std::unique_ptr<PlacedCapture>> cardAndCapture(std::optional<int> gpuIndex,
                                                               const QString& capturePath);

std::unique_ptr<Compiler> compilerFor(const kernel::Settings& settings, const Card& card);

// What the child processes of core/kernel/jobs.h do.

void runHere(const kernel::Settings& settings, const QString& folder, const JobContext& context);
void tuneHere(const kernel::Settings& settings, bool isRestart, const JobContext& context);

} // namespace warpbench::gpu
