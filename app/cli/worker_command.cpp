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

/// With its line feed, so empty only at the end.
QByteArray readLine(RawInput& input, const std::stop_token& stop)
{
    QByteArray line;
    for (char byte = 0; !line.endsWith('\n') && input.readSome({&byte, 1}, stop) == 1;)
        line += byte;
    return line;
}

/// The window's orders, from standard input. Its other lines are obeyed at once.
class Orders {
public:
    /// On Windows a waiting read would hold up each DLL that looks at standard input as it loads, so the
    /// process's own becomes the null device.
    Orders()
    {
        if (std::freopen(qPrintable(QProcess::nullDevice()), "r", stdin) == nullptr)
            throw JobError("Cannot open " + QProcess::nullDevice() + '.');
        m_reader = std::jthread([this](const std::stop_token& stop) { read(stop); });
    }

    std::optional<QByteArray> next() { return m_lines.pop(); }

private:
    void read(const std::stop_token& stop)
    try {
        for (QByteArray line = readLine(m_input, stop); !line.isEmpty(); line = readLine(m_input, stop)) {
            if (line == finishLine)
                Cancellation::requestFinish();
            else
                m_lines.push(line);
        }
        Cancellation::request();
        m_lines.close();
    } catch (const Cancelled&) { // NOLINT(bugprone-empty-catch): the worker is done.
    }

    RawInput m_input{"-"};
    Channel<QByteArray> m_lines{std::numeric_limits<std::size_t>::max(), {}};
    std::jthread m_reader; ///< Windows would end it at exit with any lock that it holds, so it is joined.
};

WorkOrder orderIn(const WorkerFolder& folder)
{
    QFile file(folder.order());
    if (!file.open(QIODevice::ReadOnly))
        throw JobError(QString("Cannot read %1: %2.").arg(folder.order(), file.errorString()),
                       "A cluster's nodes must share the cache folder with its login node.");
    return decodeOrder(file.readAll());
}

void awaitFinishMark(const std::stop_token& stop, const QString& mark)
{
    for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(100))) {
        if (QFile::exists(mark))
            Cancellation::requestFinish();
    }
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
    Orders orders;
    std::any kept;
    for (std::optional<QByteArray> line = orders.next().value_or(""); line;) {
        const WorkOrder order = decodeOrder(*line);
        context.kept = order.mayStay ? &kept : nullptr;
        send({workForWindow(order, context), kept.has_value()});
        line = kept.has_value() ? orders.next() : std::nullopt;
    }
}

/// A recording that reaches its time limit keeps what it has. One that is cancelled finds its folder gone.
qint64 workIn(const WorkerFolder& folder, JobContext context)
{
    const WorkOrder order = orderIn(folder);
    const Cancellation cancellation(profileOf(order.request).runsUntilFinished
                                        ? Cancellation::Signals::FinishRemote
                                        : Cancellation::Signals::Cancel);
    const std::jthread watcher(awaitFinishMark, folder.finishMark());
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
