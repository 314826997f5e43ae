#pragma once

#include "core/align/device_selector.h"
#include "core/align/result/summary.h"
#include "core/job/job.h"
#include "core/job/job_profile.h"

namespace warpbench::align {

/// Finds the maximal exact matches that `settings` asks for.
Run runAlignment(const Settings& settings, const GpuAccess& gpu, const JobContext& context);

void completeProfile(JobProfile& profile, const QJsonObject& json);

/// Writes the output, and makes the run, that one job would have made of all the files.
std::optional<Run> join(const PartialResults& shares, const JobContext& context);

struct PassResult {
    Summary summary; ///< With the one timing of this pass.
    QList<InputFile> inputs;
    QJsonObject deviceVersions;
};

/// One pass over a job, on one device. Reading, packing, searching, formatting and writing overlap, with
/// bounded queues between them. `output` may be null, and is left uncommitted.
PassResult runPipeline(const Settings& settings, OutputFile* output, const GpuAccess& gpu,
                       const JobContext& context);

} // namespace warpbench::align
