#include "core/remote/agent/slurm_resources.h"

#include "core/base/file_names.h"
#include "core/base/saturated.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace warpbench::remote {
namespace {

using Work = Needs::Work;

/// A sequence file that does not begin as text is compressed, to about a quarter.
double unpackedBytes(const QString& path)
{
    const bool isText = QByteArray(">@#;L").contains(readFileStart(path, 1));
    return static_cast<double>(QFileInfo(path).size()) * (isText ? 1 : 4);
}

bool isGiven(const SlurmOptions& options, const QString& names)
{
    return !options.extras.filter(QRegularExpression("^--(" + names + ")(=|$)")).isEmpty();
}

/// Of a node, what goes with the job's GPUs, so that its other GPUs stay usable.
double shareOf(const Node& node, int gpus)
{
    return gpus > 0 && node.gpus > gpus ? static_cast<double>(gpus) / node.gpus : 1;
}

int cpusFor(const Needs& needs, const Node& node, int gpus)
{
    constexpr int usefulCpus = 16;
    if (needs.threads > 0)
        return std::min(needs.threads, node.cpus);
    const int wanted = needs.work == Work::Machine ? 4 * std::max(1, gpus) : usefulCpus * std::max(1, gpus);
    return std::clamp(saturated<int>(node.cpus * shareOf(node, gpus)), 1, wanted);
}

/// An index on the CPU takes the host's memory. With less, a job works in pages.
qint64 memoryMibFor(const Needs& needs, const Node& node, int gpus)
{
    constexpr double baseMib = 4096;
    const double mostMib = 0.9 * static_cast<double>(node.memoryMib); // Sites keep some for the system.
    if (needs.work == Work::Program)
        return rounded<qint64>(mostMib * shareOf(node, gpus));
    const double wantedMib =
        baseMib * std::max(1, gpus) + needs.inputBytes * (gpus > 0 ? 16 : 32) / (1 << 20);
    return rounded<qint64>(std::min(wantedMib, mostMib));
}

} // namespace

Needs Needs::of(const JobProfile& profile, const QJsonObject& settings)
{
    Needs needs{profile.programKeys.isEmpty() ? Work::Inputs : Work::Program, profile.mayUseGpu,
                !settings[profile.testedGpusKey].toString().isEmpty(), profile.threads};
    if (profile.isAboutMachine) {
        needs.work = Work::Machine;
        return needs;
    }
    QStringList heldKeys = profile.inputKeys;
    heldKeys.removeAll(profile.streamedKey);
    for (const QString& path : JobProfile::wordsIn(settings, heldKeys))
        needs.inputBytes = std::max(needs.inputBytes, unpackedBytes(path));
    return needs;
}

SlurmOptions withGpusFor(const Needs& needs, SlurmOptions options, const QList<Node>& nodes)
{
    if (needs.usesAllGpus && options.gpus.isEmpty() && !nodes.isEmpty())
        options.gpus = QString::number(std::max(1, std::ranges::max(nodes, {}, &Node::gpus).gpus));
    return options;
}

QStringList resourceArguments(const Needs& needs, const SlurmOptions& options, QList<Node> nodes)
{
    const int gpus = options.gpuCount(needs.usesGpu);
    nodes.removeIf([&](const Node& node) { return node.gpus < gpus || node.cpus < 1; });
    if (nodes.isEmpty())
        return {};
    QStringList arguments;
    if (!isGiven(options, "cpus-per-task|cpus-per-gpu|mincpus|ntasks.*|exclusive") &&
        qEnvironmentVariableIsEmpty("SBATCH_CPUS_PER_GPU")) {
        const auto cpus = [&](const Node& node) { return cpusFor(needs, node, gpus); };
        arguments << QString("--cpus-per-task=%1").arg(cpus(std::ranges::min(nodes, {}, cpus)));
    }
    // A node has 1 MiB on a cluster that does not count memory.
    const auto memory = [&](const Node& node) { return memoryMibFor(needs, node, gpus); };
    const qint64 memoryMib = memory(needs.work == Work::Inputs ? std::ranges::max(nodes, {}, memory)
                                                               : std::ranges::min(nodes, {}, memory));
    const bool isInEnvironment =
        std::ranges::any_of(std::array{"SBATCH_MEM_PER_NODE", "SBATCH_MEM_PER_CPU", "SBATCH_MEM_PER_GPU"},
                            qEnvironmentVariableIsSet);
    if (!isGiven(options, "mem|mem-per-cpu|mem-per-gpu") && !isInEnvironment && memoryMib > 1)
        arguments << QString("--mem=%1M").arg(memoryMib);
    return arguments;
}

} // namespace warpbench::remote
