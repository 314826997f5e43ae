#pragma once

#include "core/job/run.h"

namespace warpbench::remote {

/// How to turn what a job says on a target into what it would have said here.
struct PathMapping {
    QJsonObject paths;    ///< For each path there, what the run keeps.
    QJsonObject restored; ///< Settings to put back as they were. Null ones are to go.

    QString operator()(QString text) const;
    Run operator()(Run run) const;
};

} // namespace warpbench::remote
