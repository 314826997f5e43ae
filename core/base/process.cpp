#include "core/base/process.h"

#include "core/base/process_tree.h"

#include <QElapsedTimer>

namespace warpbench {

ProcessResult runProcess(const ProcessOrder& command, const std::stop_token& stop)
{
    constexpr int pollMs = 50;
    QElapsedTimer timer;
    timer.start();
    auto process = std::make_unique<ProcessTree>();
    process->setStandardInputFile(QProcess::nullDevice());
    process->setProcessEnvironment(command.environment);
    process->launch(command.program, command.arguments);

    ProcessResult result;
    while (!process->waitForFinished(pollMs) && process->state() != QProcess::NotRunning) {
        result.hasTimedOut = command.limitSeconds && timer.hasExpired(qRound64(*command.limitSeconds * 1000));
        if (result.hasTimedOut || stop.stop_requested()) {
            process->killAll();
            process->waitForFinished(10 * pollMs);
            break;
        }
    }
    result.output = process->readAllStandardOutput();
    result.messages = QString::fromLocal8Bit(process->readAllStandardError()).trimmed();
    // One that is stuck in a driver outlives the kill, and its QProcess would wait for it.
    if (process->state() != QProcess::NotRunning)
        process.release()->deleteLater();
    else if (process->error() != QProcess::FailedToStart && process->exitStatus() == QProcess::NormalExit)
        result.exitCode = process->exitCode();
    else if (result.messages.isEmpty())
        result.messages = process->errorString();
    throwIfStopped(stop);
    return result;
}

} // namespace warpbench
