#pragma once

// Doing a job on another machine, as seen from this one.

#include "core/job/job.h"
#include "core/job/worker_protocol.h"
#include "core/remote/remote_shell.h"
#include "core/remote/submission.h"

namespace warpbench::remote {

/// How this process takes part.
struct ClientOptions {
    QString projectPath; ///< Where the runs go. Empty if they are not saved.
    Prompts prompts = Prompts::Refused;
    bool waits = true; ///< Otherwise a Slurm job is left in the queue.

    /// A Slurm job goes on without this process if the project will still be there to collect it. Any other
    /// job ends with its connection.
    bool isProjectKept = true;

    /// Called before anything is published, or written to the output.
    std::function<void()> beforeResults = [] {};
};

/// The job's run, and then that of its trace if it has one. Both functions return none while the job is still
/// away, and context.progress has then said how it stands.
using Runs = QList<Run>;

/// A stop cancels the job.
Runs runOn(const Target& target, const Request& request, const ClientOptions& client,
           const JobContext& context);

/// A stop leaves the job as it is. One that has failed is dropped from the project, and its error thrown.
Runs collect(const Submission& submission, const ClientOptions& client, const JobContext& context);

/// Cancels the job, and drops it and whatever it has made.
void withdraw(const Submission& submission, const ClientOptions& client, const JobContext& context);

// What the window has a worker do about another machine.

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
