#pragma once

#include "core/identity/align/pair_aligner.h"
#include "core/identity/settings.h"
#include "core/job/job_profile.h"

namespace warpbench::identity {

Run runIdentity(Settings settings, const GpuAccess& gpu, const JobContext& context);

/// Of jobs that each had some of the `parts`.
std::optional<Run> join(const PartialResults& shares, const JobContext& context);

/// What compares a saved run's genomes again, and takes its figures for the pairs that it has.
Settings continuationOf(const Run& run);

} // namespace warpbench::identity
