#include "app/cli/arguments.h"
#include "app/cli/cancellation.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/jobs.h"
#include "app/cli/terminal.h"
#include "core/base/channel.h"
#include "core/input/raw_input.h"
#include "core/job/worker_protocol.h"
#include "core/kinds/kinds.h"
#include "core/remote/agent/agent.h"
#include "core/remote/remote_job.h"
#include "core/trace/record/recording.h"

#include <QFile>
#include <QProcess>

namespace warpbench::cli {
namespace {

/// The thread that waits on it at exit must hold no lock of stdio's. On Windows it would also hold up each
/// DLL that looks at standard input as it loads, so the process's own becomes the null device.
std::shared_ptr<RawInput> takeStandardInput()
{
    auto input = std::make_shared<RawInput>("-");
    if (std::freopen(qPrintable(QProcess::nullDevice()), "r", stdin) == nullptr)
        throw JobError("Cannot open " + QProcess::nullDevice() + '.');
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

/// Obeys the window's other lines.
std::shared_ptr<Channel<QByteArray>> takeOrders()
{
    auto orders =
        std::make_shared<Channel<QByteArray>>(std::numeric_limits<std::size_t>::max(), std::stop_token());
    std::thread([input = takeStandardInput(), orders] {
        for (QByteArray line = readLine(*input); !line.isEmpty(); line = readLine(*input)) {
            if (line == finishLine)
                Cancellation::requestFinish();
            else
                orders->push(line);
        }
        Cancellation::request();
        orders->close();
    }).detach();
    return orders;
}

WorkOrder orderIn(const WorkerFolder& folder)
{
    QFile file(folder.order());
    if (!file.open(QIODevice::ReadOnly))
        throw JobError(QString("Cannot read %1: %2.").arg(folder.order(), file.errorString()),
                       "A cluster's nodes must share the cache folder with its login node.");
    return decodeOrder(file.readAll());
}

void obey(const WorkerFolder& folder)
{
    std::thread([mark = folder.finishMark()] {
        while (!QFile::exists(mark))
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
        Cancellation::requestFinish();
    }).detach();
}

qint64 workForWindow(const WorkOrder& order, JobContext context)
{
    const Cancellation cancellation(order.target.isEmpty() ? Cancellation::Signals::Cancel
                                                           : Cancellation::Signals::CancelRemote);
    context.stop = cancellation.token();
    context.finish = cancellation.finishToken();
    return order.target.isEmpty() ? execute(order.request, context, order.projectPath).id
                                  : remote::runRemoteTask(order, context);
}

void serveWindow(JobContext context, const std::function<void(const RunSaved&)>& send)
{
    const std::shared_ptr<Channel<QByteArray>> orders = takeOrders();
    std::any kept;
    for (std::optional<QByteArray> line = orders->pop().value_or(""); line;) {
        const WorkOrder order = decodeOrder(*line);
        context.kept = order.mayStay ? &kept : nullptr;
        send({workForWindow(order, context), kept.has_value()});
        line = kept.has_value() ? orders->pop() : std::nullopt;
    }
}

/// A recording that reaches its time limit keeps what it has. One that is cancelled finds its folder gone.
qint64 workIn(const WorkerFolder& folder, JobContext context)
{
    const WorkOrder order = orderIn(folder);
    const Cancellation cancellation(profileOf(order.request).runsUntilFinished
                                        ? Cancellation::Signals::FinishRemote
                                        : Cancellation::Signals::Cancel);
    obey(folder);
    context.stop = cancellation.token();
    context.finish = cancellation.finishToken();
    context.wantsResult = false; // Unless it has a project.
    const qint64 id = execute(order.request, context, order.projectPath, {}, SaveElsewhere::No).id;
    // Slurm signals the program too, which may end the job before the token does.
    if (Cancellation::wasAskedToFinish() && !QFile::exists(folder.finishMark()))
        context.notify({true, "The recording was cut short on that machine, as by Slurm's time limit."});
    return id;
}

} // namespace

void workerCommand(const QStringList& arguments)
{
    const Arguments parser(arguments, {}, "Reads a job from standard input, and reports on it in JSON lines.",
                           {{"folder", "Take the job from a folder that an agent has made.", "folder"}});
    std::mutex mutex;
    ProgressThrottle throttle;
    const auto send = [&](const WorkerEvent& event) {
        const std::scoped_lock lock(mutex);
        if (const auto* progress = std::get_if<Progress>(&event); !progress || throttle.admits(*progress))
            printJsonText(encodeEvent(event));
    };

    try {
        trace::SelfTrace::markPhases();
        JobContext context;
        context.progress = send;
        context.notify = send;
        context.publish = [&](const QJsonObject& content) { send(Update{content}); };
        if (parser.isSet("folder"))
            send(RunSaved{workIn({parser.filePath("folder")}, context)});
        else
            serveWindow(context, send);
    } catch (const Cancelled& cancelled) {
        send(cancelled);
        throw;
    } catch (...) {
        send(Error::fromCurrentException());
        throw;
    }
}

void agentCommand(const QStringList& arguments)
{
    const Arguments parser(arguments, {},
                           "Answers another computer's Warpbench on standard input and output.", {});
    Cancellation cancellation;
    cancellation.allowTimeToClearUp();
    outliveClosedPipes();
    remote::serve(cancellation.token());
}

} // namespace warpbench::cli
