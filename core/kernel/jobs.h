#pragma once

#include "core/job/supervision.h"
#include "core/kernel/lab.h"
#include "core/kernel/settings.h"

namespace warpbench::kernel {

/// What a child publishes, beside members of the Lab under their own keys.
namespace news {
constexpr const char* launching =
    "launching"; ///< The user's code is next: a Trial, or "reference", "original", "release" or "debug".
constexpr const char* checked = "checked"; ///< The first launch is over.
constexpr const char* trial = "trial";
constexpr const char* array = "array"; ///< The path of the .npy file that it has left in its folder.
} // namespace news

// In a child's details.
constexpr const char* isRestartKey = "restart"; ///< So the journal has this job's own trials.
constexpr const char* folderKey = "folder";

constexpr const char* addressesTaken =
    "The replay needs the addresses that the program had, and some are taken.";

/// As runPart(). But a child that finds those addresses taken is started again, since each is laid out
/// differently.
void runPartWithRoom(const Request& request, const QJsonObject& details, double patienceSeconds,
                     const JobContext& context, const PartOptions& options = {});

/// What a child's end means for the kernel that it was running. Empty if it is no fault of the kernel's.
QString failureOf(const Error& error, double timeoutSeconds);

/// These have their children do the work on the GPU, and go on when a kernel takes one down.
Lab runKernel(const Settings& settings, const JobContext& context);
Lab tuneKernel(const Settings& settings, const JobContext& context);

/// Throws unless -o can be written.
void requireOutput(const Settings& settings);

void writeTuning(const Settings& settings, const Tuning& tuning);

Run runOf(const Settings& settings, const Lab& lab);

} // namespace warpbench::kernel
