#pragma once

// A request's files on their way to a target.

#include "core/job/job.h"
#include "core/remote/submission.h"

namespace warpbench::remote {

class Connection;

struct Packed {
    Request request; ///< With the target's paths, and no output unless it stays there.
    PathMapping mapping;
    QString outputPath; ///< On this computer. Empty if no output comes back.
};

/// Sends the files that the target lacks, and checks those that are to be there already.
Packed pack(const Request& request, Connection& connection, const JobContext& context);

} // namespace warpbench::remote
