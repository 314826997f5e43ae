#pragma once

#include "core/job/worker_protocol.h"
#include "core/remote/agent/launcher.h"

namespace warpbench::remote {

/// One worker of a job, as its files and its launcher show it.
struct Part {
    WorkerFolder folder;
    QString node; ///< The one that it was sent to, if any.
    QString id;   ///< The launcher's. Empty if it could not be launched.

    WorkerState state = {};
    std::optional<Progress> progress = std::nullopt;
    std::optional<Error> failure = std::nullopt;
    bool hasSucceeded = false;
    qint64 readBytes = 0;

    bool isSettled() const { return hasSucceeded || failure; }

    /// Adds the notices and updates since the last time to `news`. Returns true if there are too many for one
    /// call.
    bool refresh(Launcher& launcher, const QString& subject, QList<WorkerEvent>& news);
};

/// How they stand together.
Progress progressOf(const QList<Part>& parts, const Target& target);

} // namespace warpbench::remote
