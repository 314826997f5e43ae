#pragma once

// A real sshd and a real Slurm on loopback, with their own keys and configuration in a temporary folder.

#include "tests/support/system.h"

#include <QJsonObject>

namespace warpbench::test {

/// Servers that end with this object, or with this process.
class Daemons {
public:
    Daemons() = default;
    ~Daemons();
    Q_DISABLE_COPY_MOVE(Daemons)

    /// Why they are not there. Empty if they are.
    const QString& problem() const { return m_problem; }
    const Scratch& folder() const { return m_folder; }

protected:
    /// Returns false, and sets the problem, if one of them is not installed.
    bool require(const QStringList& programs);

    void start(const QString& program, const QStringList& arguments, const QStringList& environment = {});

    /// Likewise, if it has not come true within a minute, or a server has ended.
    bool await(const std::function<bool()>& isReady);

private:
    Scratch m_folder;
    QString m_problem;
    std::vector<std::unique_ptr<QProcess>> m_processes;
};

/// The host "box", which this process and its children reach through WARPBENCH_SSH. "behind" is the same
/// through a jump host, "stranger" has a key that is not known, and "nowhere" does not listen.
class SshServer : public Daemons {
public:
    SshServer();

    QString home(const QString& name = {}) const { return folder().path("home/" + name); }

    /// For later connections: NAME=VALUE pairs, and whether the built program is on the PATH.
    void setEnvironment(const QStringList& pairs, bool hasWarpbench = true) const;

    /// In the cache folder there.
    QStringList cached(const QString& part) const;

    /// The ids of the agents and workers there, and of the clients here.
    QList<qint64> processes(const QString& command) const;
    QList<qint64> clients() const;
};

/// The partition "main", with the nodes n1, n2 and so on. Each has two CPUs and two devices that pass for
/// GPUs.
class SlurmCluster : public Daemons {
public:
    explicit SlurmCluster(int nodeCount);

    /// The pair that Slurm's commands need.
    QString setting() const { return "SLURM_CONF=" + folder().path("slurm.conf"); }

    QString run(const QString& program, const QStringList& arguments) const;

    /// The states of the jobs that have not ended.
    QStringList queue() const
    {
        return run("squeue", {"--noheader", "--format=%T"}).split('\n', Qt::SkipEmptyParts);
    }

    /// While it is closed, jobs wait.
    void setOpen(bool isOpen) const
    {
        run("scontrol", {"update", "PartitionName=main", isOpen ? "State=UP" : "State=DOWN"});
    }

    /// Gives the jobs of one node a NAME=VALUE pair of their own.
    void setOnNode(const QString& node, const QString& pair) const
    {
        folder().write(node + ".exports", "export " + pair.toUtf8() + '\n');
    }
};

/// Writes a reference of two records, and queries that each have two records and overlap the others. Returns
/// their paths.
QStringList writeGenomes(const Scratch& scratch, int queryCount);

/// What a command has printed with --json.
} // namespace warpbench::test
