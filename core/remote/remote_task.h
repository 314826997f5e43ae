#pragma once

// What the window has a worker do about another machine.

#include "core/job/worker_protocol.h"

namespace warpbench::remote {

struct Submission;

/// `archivePath` is as install() takes it.
WorkOrder installOrder(const QString& target, const QString& archivePath);

/// Waits for the job to end.
WorkOrder collectOrder(const Submission& submission, const QString& projectPath);
WorkOrder withdrawOrder(const Submission& submission, const QString& projectPath);

bool isInstallOrder(const WorkOrder& order);

/// Does one of those, or else the order's job on its target. A Slurm job is left in the queue. Returns the id
/// of the run that it has saved, or 0.
qint64 runRemoteTask(const WorkOrder& order, JobContext context);

} // namespace warpbench::remote
