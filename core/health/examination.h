#pragma once

#include "core/health/findings.h"
#include "core/health/settings.h"
#include "core/job/job.h"

namespace warpbench::health {

/// What the child process that tests a GPU publishes, beside pieces of a device::Survey.
namespace news {
constexpr const char* findings = "findings"; ///< All so far.
constexpr const char* xid = "xid";
constexpr const char* lost = "lost";   ///< The driver has lost the GPU.
constexpr const char* ready = "ready"; ///< The memory has had its share of the time.
constexpr const char* after = "after"; ///< The GPU's properties at the end.
} // namespace news

/// In the child's details: it goes on testing the memory until it is asked to finish that.
constexpr const char* waitsKey = "waits";

struct Examination {
    device::Survey survey;
    device::Device after;
    Findings findings;
};

/// Tests one GPU, and passes its readings on. It does not throw: even a cancelled test has its findings.
///
/// With `onReady`, the stress starts only when the context asks to finish. It is called when that could be.
Examination examine(const Settings& settings, const JobContext& context,
                    const std::function<void()>& onReady = {});

/// The job on one GPU. Whatever the verdict, even that the test did not run, it returns a run. So does a
/// cancelled test that has found a fault.
Run runOnOneGpu(const Settings& settings, const JobContext& context);

} // namespace warpbench::health
