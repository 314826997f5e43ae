#pragma once

#include <QString>

namespace warpbench {

/// The files of a worker that has no process to talk to, as in a cluster's queue.
struct WorkerFolder {
    QString path;

    QString order() const { return path + "/order"; }
    QString events() const { return path + "/events"; }     ///< Its standard output.
    QString messages() const { return path + "/messages"; } ///< Its standard error, and the scheduler's.
    QString finishMark() const { return path + "/finish"; } ///< Asks for JobContext::finish, by being there.
    QString project() const { return path + "/run.wbproj"; }
    QString output() const { return path + "/output"; }
};

} // namespace warpbench
