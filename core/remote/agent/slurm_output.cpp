#include "core/remote/agent/slurm_output.h"

#include <QRegularExpression>

namespace warpbench::remote {
namespace {

using Stage = WorkerState::Stage;

/// From the state's name in squeue.
WorkerState stateFrom(const QString& name, const QString& node, const QString& reason)
{
    static const QHash<QString, std::pair<QString, QString>> endings{
        {"COMPLETED", {}},
        {"FAILED", {}},
        {"CANCELLED", {"was cancelled by a user or an administrator", {}}},
        {"TIMEOUT", {"reached its time limit", "Submit the job again with a longer time limit."}},
        {"DEADLINE", {"missed its deadline", {}}},
        {"OUT_OF_MEMORY", {"ran out of memory", "Ask for more, with sbatch's --mem."}},
        {"PREEMPTED", {"was preempted", "Submit it again."}},
        {"NODE_FAIL", {"lost its node", "Submit it again."}},
        {"BOOT_FAIL", {"lost its node", "Submit it again."}}};
    if (const auto ending = endings.find(name); ending != endings.end())
        return {Stage::Ended, node, ending->first, ending->second};
    if (name == "PENDING")
        return {Stage::Waiting, {}, reason == "None" ? "" : reason, {}};
    return {Stage::Running, node, {}, {}};
}

/// From such as gpu:a100:4(S:0-1),gpu:t4:2,shard:16.
int gpusIn(const QString& resources)
{
    static const QRegularExpression gpus(R"((?:^|,)gpu(?::[^:,(]+)*?:(\d{1,4})(?=$|[,(]))");
    int count = 0;
    for (const QRegularExpressionMatch& match : gpus.globalMatch(resources))
        count += match.captured(1).toInt();
    return count;
}

/// A plus after it means that some nodes have more.
int numberIn(QString field)
{
    return field.remove('+').toInt();
}

} // namespace

QHash<QString, WorkerState> readQueue(const QStringList& lines)
{
    QHash<QString, WorkerState> states;
    for (const QString& line : lines) {
        const QStringList fields = line.split('|');
        states[fields.front()] = stateFrom(fields.value(1), fields.value(2), fields.value(3));
    }
    return states;
}

NodeTable readNodes(const QStringList& lines, bool needsGpu)
{
    // A star after a state marks a node that does not respond, and after a partition the default one.
    static const QRegularExpression unusable(R"(^(down|drain|fail|future|inval|unknown)|\*$)");
    QMap<QString, Node> known;
    QStringList names;
    for (const QString& line : lines) {
        const QStringList fields = line.split('|');
        const QString& name = fields.front();
        const QString state = fields.value(1);
        if (!known.contains(name) && (!needsGpu || fields.value(3).contains("gpu")))
            names << name;
        if (!known.contains(name) || fields.value(2).endsWith('*'))
            known[name] = {
                name,
                fields.value(2).remove('*'),
                state.contains(unusable)
                    ? QString("Slurm lists it as %1.").arg(QString(state).replace('*', " and not responding"))
                    : "",
                gpusIn(fields.value(3)),
                numberIn(fields.value(4)),
                numberIn(fields.value(5)),
                fields.value(2).endsWith('*')};
    }
    return {known, names};
}

} // namespace warpbench::remote
