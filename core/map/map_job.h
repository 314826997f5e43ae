#pragma once

#include "core/job/job_profile.h"
#include "core/map/pipeline.h"
#include "core/map/settings.h"

namespace warpbench::map {

Run runMapping(const Settings& settings, const GpuAccess& gpu, const JobContext& context);

/// Makes a run of a PAF or delta file.
Run importAlignments(const QString& path, const JobContext& context);

/// By its first bytes.
bool isImportable(const QString& path);

void completeProfile(JobProfile& profile, const QJsonObject& json);

/// Writes the output, and makes the run, that one job would have made of all the files.
std::optional<Run> join(const PartialResults& shares, const JobContext& context);

} // namespace warpbench::map
