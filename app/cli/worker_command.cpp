#include "app/cli/arguments.h"
#include "app/cli/cancellation.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/jobs.h"
#include "core/job/worker_protocol.h"

#include <unistd.h>

namespace warpbench::cli {
namespace {

/// Without stdio, whose lock the thread that waits for the end of input would still hold at exit.
std::optional<char> readByte()
{
    char byte = 0;
    return read(STDIN_FILENO, &byte, 1) == 1 ? std::optional(byte) : std::nullopt;
}

/// With its line feed, so empty only at the end.
QByteArray readLine()
{
    QByteArray line;
    for (std::optional<char> byte; !line.endsWith('\n') && (byte = readByte());)
        line += *byte;
    return line;
}

void obeyInput()
{
    std::thread([] {
        for (QByteArray line = readLine(); !line.isEmpty(); line = readLine()) {
            if (line == finishLine)
                Cancellation::requestFinish();
        }
        Cancellation::request();
    }).detach();
}

} // namespace

void workerCommand(const QStringList& arguments)
{
    const Arguments parser(arguments, {}, "Reads a job from standard input, and reports on it in JSON lines.",
                           {});
    std::mutex mutex;
    ProgressThrottle throttle;
    const auto send = [&](const WorkerEvent& event) {
        const std::scoped_lock lock(mutex);
        if (const auto* progress = std::get_if<Progress>(&event); !progress || throttle.admits(*progress))
            printResult(QString::fromUtf8(encodeEvent(event)));
    };

    try {
        const WorkOrder order = decodeOrder(readLine());
        const Cancellation cancellation;
        obeyInput();
        JobContext context;
        context.stop = cancellation.token();
        context.finish = cancellation.finishToken();
        context.progress = send;
        context.notify = send;
        context.publish = [&](const QJsonObject& content) { send(Update{content}); };
        send(RunSaved{execute(order.request, context, order.projectPath).id});
    } catch (const Cancelled& cancelled) {
        send(cancelled);
        throw;
    } catch (...) {
        send(Error::fromCurrentException());
        throw;
    }
}

} // namespace warpbench::cli
