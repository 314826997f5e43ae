#pragma once

// An alignment on another machine, where several jobs may share its query files.

#include "core/job/job.h"
#include "core/job/job_profile.h"

namespace warpbench::align {

void completeProfile(JobProfile& profile, const QJsonObject& json);

/// Writes the output, and makes the run, that one job would have made of all the files.
std::optional<Run> join(const PartialResults& shares, const JobContext& context);

} // namespace warpbench::align
