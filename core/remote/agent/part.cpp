#include "core/remote/agent/part.h"

#include <QFile>

namespace warpbench::remote {
namespace {

using Stage = WorkerState::Stage;

QString lastWordsIn(const QString& path)
{
    constexpr qint64 maxBytes = 300;
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly) || !file.seek(std::max<qint64>(0, file.size() - maxBytes)))
        return {};
    return QString::fromLocal8Bit(file.readAll()).remove("warpbench: cancelled.").simplified();
}

QString withReason(const QString& text, const QString& reason)
{
    return reason.isEmpty() ? text : QString("%1 (%2)").arg(text, reason);
}

Progress progressOf(const Part& part, const Target& target)
{
    if (part.state.stage == Stage::Waiting && !part.progress)
        return {withReason(QString("Job %1 waits in the queue").arg(part.id), part.state.reason),
                std::nullopt};
    Progress progress = part.progress.value_or(Progress{"Run", std::nullopt});
    progress.phase += " on " + (part.state.node.isEmpty() ? target.name() : part.state.node);
    return progress;
}

} // namespace

bool Part::refresh(Launcher& launcher, const QString& subject, QList<WorkerEvent>& news)
{
    constexpr qint64 maxBytesAtOnce = 1 << 18;
    if (isSettled())
        return false;
    // The state comes first: once that says Ended, the events are all there.
    state = launcher.stateOf(id);
    QFile events(folder.events());
    const qint64 limit = readBytes + maxBytesAtOnce;
    if (events.open(QIODevice::ReadOnly) && events.seek(readBytes)) {
        for (QByteArray line = events.readLine(); line.endsWith('\n'); line = events.readLine()) {
            readBytes += line.size();
            // A worker that says it was cancelled does not know why, so that is left to its launcher.
            const WorkerEvent event = decodeEvent(line).value_or(Cancelled());
            hasSucceeded = hasSucceeded || std::holds_alternative<RunSaved>(event);
            if (const auto* latest = std::get_if<Progress>(&event))
                progress = *latest;
            else if (const auto* error = std::get_if<Error>(&event))
                failure = *error;
            else if (std::holds_alternative<Notice>(event) || std::holds_alternative<Update>(event))
                news << event;
            if (readBytes > limit)
                return true;
        }
    }
    if (state.stage == Stage::Ended && !isSettled()) {
        const QString ending = state.reason.isEmpty()
                                   ? "stopped unexpectedly. " + lastWordsIn(folder.messages())
                                   : state.reason + '.';
        failure = Error(ErrorCode::Failed, (subject + ' ' + ending).trimmed(), state.advice);
    }
    return false;
}

Progress progressOf(const QList<Part>& parts, const Target& target)
{
    if (parts.size() == 1)
        return progressOf(parts.front(), target);
    qsizetype done = 0;
    qsizetype waiting = 0;
    QString reason;
    for (const Part& part : parts) {
        if (part.isSettled())
            ++done;
        else if (part.state.stage == Stage::Waiting && waiting++ == 0)
            reason = part.state.reason;
    }
    QString phase = QString("%1 of %2 jobs done").arg(done).arg(parts.size());
    if (const qsizetype running = parts.size() - done - waiting; running > 0)
        phase += QString(", %1 running").arg(running);
    if (waiting > 0)
        phase += withReason(QString(", %1 in the queue").arg(waiting), reason);
    if (done == 0)
        return {phase, std::nullopt};
    return {phase, static_cast<double>(done) / static_cast<double>(parts.size())};
}

} // namespace warpbench::remote
