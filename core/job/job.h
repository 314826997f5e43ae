#pragma once

#include "core/job/run.h"

#include <any>
#include <functional>
#include <stop_token>

namespace warpbench {

struct Progress {
    QString phase;
    std::optional<double> fraction; ///< Of this phase; unknown while reading a pipe.
};

/// A job's link to whoever started it. The callbacks may be called from any thread.
struct JobContext {
    std::stop_token stop;
    std::stop_token finish; ///< Asks a recording to end, and to keep what it has.
    std::function<void(const Progress&)> progress = [](const Progress&) {};
    std::function<void(const Notice&)> notify = [](const Notice&) {};

    /// Takes a piece of the result as soon as it is known. Only the job's own capability understands it.
    std::function<void(const QJsonObject&)> publish = [](const QJsonObject&) {};

    /// Takes the next compressed block of a named series of bulk results. Empty when nobody keeps the run.
    std::function<void(const QString& series, const QByteArray& block)> keepBlock;

    /// False when nobody will look at the run, so that a job may skip the statistics that describe it.
    bool wantsResult = true;

    /// What an earlier job of this process has left for the next, such as a genome. Null if none may follow.
    std::any* kept = nullptr;
};

/// Does one kind of work, and fills in the name, inputs and result of its run. Throws Error or Cancelled.
using Job = std::function<Run(const QJsonObject& settings, const JobContext& context)>;

/// Runs `job`, and completes its run with all that is the same for every kind. Secrets are masked. A job
/// whose settings hold something else that must not be saved fills in its run's settings itself.
Run runJob(const Job& job, const Request& request, const JobContext& context);

} // namespace warpbench
