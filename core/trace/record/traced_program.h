#pragma once

#include "core/job/job.h"
#include "core/trace/record/recording.h"
#include "core/trace/settings.h"

namespace warpbench::trace {

struct Ending {
    int exitCode = 0;
    QString crash; ///< What ended it, if it did not end by itself.
    qsizetype survivorCount = 0;
    bool wasStopped = false;
    QString output; ///< The end of it, unless the program had the terminal.
};

/// Runs the program to its end, or until the job is asked to finish. Meanwhile it publishes the recording's
/// counts, and as `output` whatever the program has printed since.
Ending runTraced(const Settings& settings, const Recording& recording, const JobContext& context);

} // namespace warpbench::trace
