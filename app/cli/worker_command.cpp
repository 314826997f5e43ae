#include "app/cli/arguments.h"
#include "app/cli/cancellation.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/jobs.h"
#include "core/input/raw_input.h"
#include "core/job/worker_protocol.h"

#include <QProcess>

namespace warpbench::cli {
namespace {

/// The thread that waits on it at exit must hold no lock of stdio's. On Windows it would also hold up each
/// DLL that looks at standard input as it loads, so the process's own becomes the null device.
std::shared_ptr<RawInput> takeStandardInput()
{
    auto input = std::make_shared<RawInput>("-");
    if (std::freopen(qPrintable(QProcess::nullDevice()), "r", stdin) == nullptr)
        throw Error(ErrorCode::Failed, "Cannot open " + QProcess::nullDevice() + '.');
    return input;
}

/// With its line feed, so empty only at the end.
QByteArray readLine(RawInput& input)
{
    QByteArray line;
    for (char byte = 0; !line.endsWith('\n') && input.readSome({&byte, 1}, {}) == 1;)
        line += byte;
    return line;
}

void obey(const std::shared_ptr<RawInput>& input)
{
    std::thread([input] {
        for (QByteArray line = readLine(*input); !line.isEmpty(); line = readLine(*input)) {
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
        const std::shared_ptr<RawInput> input = takeStandardInput();
        const WorkOrder order = decodeOrder(readLine(*input));
        const Cancellation cancellation;
        obey(input);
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
