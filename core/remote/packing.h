#pragma once

// A request's files on their way to a target, and their names on the way back.

#include "core/job/job.h"

namespace warpbench::remote {

class Connection;

/// How to turn what a job says on a target into what it would have said here.
struct Renaming {
    QJsonObject paths;    ///< For each path there, what the run keeps.
    QJsonObject restored; ///< Settings to put back as they were. Null ones are to go.

    QString operator()(QString text) const;
    Run operator()(Run run) const;
};

struct Packed {
    Request request; ///< With the target's paths, and no output unless it stays there.
    Renaming renaming;
    QString outputPath; ///< On this computer. Empty if no output comes back.
};

/// Sends the files that the target lacks, and checks those that are to be there already.
Packed pack(const Request& request, Connection& connection, const JobContext& context);

} // namespace warpbench::remote
