#include "core/base/process.h"
#include "core/base/shell.h"
#include "core/remote/agent/launcher.h"
#include "core/remote/agent/slurm_output.h"
#include "core/remote/agent/slurm_resources.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <QRegularExpression>
#include <QStandardPaths>

namespace warpbench::remote {
namespace {

using Stage = WorkerState::Stage;

/// Runs one of Slurm's commands, and returns its lines.
QStringList slurm(const QString& program, const QStringList& arguments)
{
    constexpr double limitSeconds = 120;
    if (QStandardPaths::findExecutable(program).isEmpty())
        throw JobError(
            QString("Slurm's %1 is not on the PATH.").arg(program),
            "Is that the cluster's login node? If a module brings Slurm, load it in ~/.bashrc there.");
    // A user's defaults for these would hide jobs and nodes. Those for sbatch, such as an account, are
    // welcome.
    static const QRegularExpression filter("^(SQUEUE|SINFO|SCANCEL)_");
    ProcessOrder order{program, arguments, limitSeconds};
    for (const QString& name : order.environment.keys().filter(filter))
        order.environment.remove(name);
    const ProcessResult result = runProcess(order, {});
    if (result.hasTimedOut)
        throw JobError(QString("Slurm's %1 did not answer.").arg(program));
    if (result.exitCode != 0) {
        QString complaint =
            QString(result.messages).remove(program + ": error: ").replace('\n', ". ").replace(".. ", ". ");
        throw JobError(
            QString("%1 refused: %2%3").arg(program, complaint, complaint.endsWith('.') ? "" : "."));
    }
    return QString::fromLocal8Bit(result.output).split('\n', Qt::SkipEmptyParts);
}

QStringList listingOf(const SlurmOptions& options)
{
    QStringList arguments{"--noheader", "--Node", nodeFormat};
    if (!options.partition.isEmpty())
        arguments << "--partition=" + options.partition;
    return slurm("sinfo", arguments);
}

class SlurmLauncher : public Launcher {
public:
    SlurmLauncher(const QString& jobId, SlurmOptions options)
        : m_name("warpbench-" + jobId.left(12)), m_options(std::move(options))
    {
        m_age.start();
    }

    QString launch(const WorkerFolder& folder, const Node& node, const Needs& needs) override
    {
        const QString script = QString("cd && exec %1 worker --folder %2 >%3")
                                   .arg(quotedForPosix(QCoreApplication::applicationFilePath()),
                                        quotedForPosix(folder.path), quotedForPosix(folder.events()));
        const QList<Node> nodes = node.name.isEmpty() ? possibleNodes() : QList{node};
        const SlurmOptions options = withGpusFor(needs, m_options, nodes);
        QStringList arguments = options.arguments(needs.usesGpu);
        if (!node.name.isEmpty())
            arguments << "--nodelist=" + node.name << "--partition=" + node.partition;
        // The last of an option counts, so none of the user's can undo these.
        const QString messages = QString(folder.messages()).replace('%', "%%");
        arguments << "--parsable" << "--no-requeue" << "--nodes=1" << "--job-name=" + m_name << "--chdir=/"
                  << "--output=" + messages << "--error=" + messages << "--wrap=" + script;
        const QStringList lines = submit(arguments, resourceArguments(needs, options, nodes));
        QString id = lines.value(lines.size() - 1).section(';', 0, 0);
        if (id.toLongLong() <= 0)
            throw JobError("sbatch gave no job number. " + lines.join(' '));
        return id;
    }

    /// Slurm forgets a job some minutes after its end.
    WorkerState stateOf(const QString& id) override
    {
        if (m_nextLook.hasExpired())
            look();
        return m_complaint.isEmpty() ? m_states.value(id) : WorkerState{Stage::Waiting, {}, m_complaint, {}};
    }

    void cancelWaiting() override
    {
        slurm("scancel", {"--name=" + m_name, "--state=PENDING"});
        m_nextLook = {};
    }

    void cancelAll() override { slurm("scancel", {"--name=" + m_name}); }

private:
    QList<Node> possibleNodes()
    {
        if (!m_allNodes) {
            m_allNodes = readNodes(listingOf(m_options), false).known.values();
            // Without a partition, the job goes to the default one.
            if (m_options.partition.isEmpty() && std::ranges::any_of(*m_allNodes, &Node::isInDefault))
                m_allNodes->removeIf([](const Node& node) { return !node.isInDefault; });
        }
        return *m_allNodes;
    }

    /// Some sites forbid asking for memory or CPUs, and give their own amounts.
    static QStringList submit(const QStringList& arguments, const QStringList& resources)
    {
        try {
            return slurm("sbatch", resources + arguments);
        } catch (const Error& error) {
            if (resources.isEmpty() ||
                !error.message().contains(QRegularExpression("(?i)refused: .*(mem|cpu|core|configuration)")))
                throw;
            return slurm("sbatch", arguments);
        }
    }

    /// The controller serves the whole cluster, so it is asked less often the longer a job takes.
    void look()
    {
        constexpr qint64 shortestMs = 1000;
        constexpr qint64 longestMs = 30'000;
        m_states.clear();
        try {
            m_states = readQueue(
                slurm("squeue", {"--noheader", "--all", "--states=all", "--name=" + m_name, queueFormat}));
            m_complaint.clear();
        } catch (const Error& error) {
            m_complaint = error.message(); // Its jobs go on while it restarts.
        }
        m_nextLook.setRemainingTime(std::clamp(m_age.elapsed() / 10, shortestMs, longestMs));
    }

    QString m_name;
    SlurmOptions m_options;
    std::optional<QList<Node>> m_allNodes;
    QHash<QString, WorkerState> m_states;
    QString m_complaint;
    QElapsedTimer m_age;
    QDeadlineTimer m_nextLook;
};

} // namespace

std::unique_ptr<Launcher> makeSlurmLauncher(const QString& jobId, const SlurmOptions& options)
{
    return std::make_unique<SlurmLauncher>(jobId, options);
}

QList<Node> listNodes(const SlurmOptions& options, bool usesGpu)
{
    const bool needsGpu = options.gpuCount(usesGpu) > 0;
    auto [known, names] = readNodes(listingOf(options), needsGpu);
    if (options.nodes != "all")
        names = slurm("scontrol", {"show", "hostnames", options.nodes});
    names.removeDuplicates();

    const QString scope = options.partition.isEmpty() ? "The cluster" : "The partition " + options.partition;
    if (names.isEmpty())
        throw JobError(QString("%1 has no such node%2.").arg(scope, needsGpu ? " with a GPU" : ""));
    QList<Node> nodes;
    for (const QString& name : names)
        nodes << known.value(name, {name, {}, scope + " has no such node."});
    return nodes;
}

} // namespace warpbench::remote
