#pragma once

#include "core/job/job.h"
#include "core/kernel/lab.h"
#include "core/kernel/settings.h"

namespace warpbench::kernel {

/// What a child publishes, beside members of the Lab under their own keys.
namespace news {
constexpr const char* launching =
    "launching"; ///< The user's code is next: a Trial, or "reference", "release" or "debug".
constexpr const char* checked = "checked"; ///< The first launch is over.
constexpr const char* trial = "trial";
constexpr const char* array = "array"; ///< The path of the .npy file that it has left in its folder.
} // namespace news

// In a child's details.
constexpr const char* isRestartKey = "restart"; ///< So the journal has this job's own trials.
constexpr const char* folderKey = "folder";

/// These have their children do the work on the GPU, and go on when a kernel takes one down.
Lab runKernel(const Settings& settings, const JobContext& context);
Lab tuneKernel(const Settings& settings, const JobContext& context);

/// Throws unless -o can be written.
void requireOutput(const Settings& settings);

void writeTuning(const Settings& settings, const Tuning& tuning);

Run runOf(const Settings& settings, const Lab& lab);

/// One of the CUDA Toolkit's programs. Empty if it is not installed.
QString toolkitProgram(const QString& name);

} // namespace warpbench::kernel
