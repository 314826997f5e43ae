#pragma once

// A job can have its parts done by child processes. A GPU that hangs then costs one child, which is ended
// after a time, and what that has published is kept.

#include "core/base/error.h"
#include "core/job/job.h"

namespace warpbench {

/// The child reported no progress for too long.
struct Silence : Error {
    explicit Silence(double seconds);
};

/// Does a part of a job, which `details` describe. It publishes its results, and reports progress often.
using PartJob =
    std::function<void(const QJsonObject& settings, const QJsonObject& details, const JobContext&)>;

/// The job that is `part` in a child of runPart(), and `whole` anywhere else.
Job withParts(Job whole, PartJob part);

struct PartOptions {
    QStringList wrapper; ///< A program and its options, to start the child with.

    /// Takes whatever else the child prints, line by line.
    std::function<void(const QByteArray&)> overhear = [](const QByteArray& /*line*/) {};
};

/// Passes the child's events to `context`, and the context's requests to the child. Throws what the child
/// throws, or Silence. Until the child first publishes, it gets three times the patience, since a driver is
/// slow to start.
void runPart(const Request& request, const QJsonObject& details, double patienceSeconds,
             const JobContext& context, const PartOptions& options = {});

} // namespace warpbench
