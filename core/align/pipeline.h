#pragma once

#include "core/align/device_selector.h"
#include "core/align/result/summary.h"

namespace warpbench {
class OutputFile;
}

namespace warpbench::align {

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
