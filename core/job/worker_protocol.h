#pragma once

// How a window and its worker process talk: one JSON object a line.
// The worker reads an order from standard input, and takes the end of that input as a request to cancel,
// so it never outlives its window. It writes events to standard output, the last of which is the outcome.

#include "core/base/error.h"
#include "core/job/job.h"

#include <variant>

namespace warpbench {

struct WorkOrder {
    Request request;
    QString projectPath; ///< Where the finished run goes. Empty for a job that is only watched.
    QString target = {}; ///< As --on takes it. Empty for this computer.

    /// The worker may wait for another such order, if its job has kept something.
    bool mayStay = false;
};

/// May follow the order, to ask for JobContext::finish.
constexpr const char* finishLine = "finish\n";

struct Update {
    QJsonObject content;
};

struct RunSaved {
    qint64 runId = 0; ///< 0 if the order has left no run, or none yet.
    bool workerStays = false;
};

using WorkerEvent = std::variant<Progress, Notice, Update, RunSaved, Error, Cancelled>;

QByteArray toLine(const QJsonObject& json);

QByteArray encodeOrder(const WorkOrder& order);
WorkOrder decodeOrder(const QByteArray& line);

QByteArray encodeEvent(const WorkerEvent& event);

/// Nothing for a line that is not an event, such as a library's chatter.
std::optional<WorkerEvent> decodeEvent(const QByteArray& line);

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
