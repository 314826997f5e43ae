#pragma once

#include "core/job/job_profile.h"

#include <QStringList>

namespace warpbench::remote {

/// What Slurm is asked for. What is empty is left to the cluster.
struct SlurmOptions {
    static constexpr int usualMaxJobs = 16;

    QString partition;
    QString gpus; ///< A count, or a type and a count such as a100:2. Empty for one, if the job can use it.
    QString timeLimit;          ///< As Slurm writes it, or such as 90m.
    QString nodes;              ///< A list such as gpu[01-16], or "all".
    int maxJobs = usualMaxJobs; ///< How many may share an alignment's query files.
    QStringList extras;         ///< More options for sbatch.

    /// By the names that a target's query has. Throws for a name or a value that makes no sense.
    void set(const QString& name, const QString& value);

    int gpuCount(bool usesGpu) const;

    /// Those of sbatch, but for the nodes, CPUs and memory.
    QStringList arguments(bool usesGpu) const;
};

/// Another machine that jobs can run on: what --on says.
struct Target {
    QString user;
    QString host; ///< Empty for the Slurm of this computer.
    int port = 0;
    bool usesSlurm = false;
    SlurmOptions slurm;

    /// Reads ssh://[user@]host[:port], and slurm://[[user@]host[:port]][?name=value&...]. Throws for anything
    /// else.
    static Target parse(const QString& text);

    QString toString() const;

    /// Whether such a job is done on each of its nodes.
    bool surveys(const JobProfile& job) const { return job.isAboutMachine && !slurm.nodes.isEmpty(); }

    /// As [user@]host[:port].
    QString login() const;

    /// As messages call it.
    QString name() const { return host.isEmpty() ? "this computer's Slurm" : host; }
};

} // namespace warpbench::remote
