#include "core/remote/remote_job.h"

#include "core/base/shell.h"
#include "core/kinds/kinds.h"
#include "core/project/project.h"
#include "core/remote/installation.h"
#include "core/remote/job_monitor.h"
#include "core/remote/packing.h"

#include <QDir>
#include <QRegularExpression>
#include <QUuid>

namespace warpbench::remote {
namespace {

Error stillAway(const Error& error, const QString& projectPath)
{
    return {error.code(), error.message(),
            (error.advice() +
             "\nThe job is not lost. Opening the project in the window collects it, and so does:\n" +
             commandLine({"warpbench", "remote", "collect", projectPath}))
                .trimmed()};
}

Error notCancelled(const Error& error, const Submission& submission, const QString& projectPath)
{
    return {error.code(), "The job was not cancelled, and Slurm may still have it. " + error.message(),
            (error.advice() + "\nThe window can cancel it later, and so can:\n" +
             commandLine({"warpbench", "remote", "cancel", projectPath, submission.shortId()}))
                .trimmed()};
}

/// For a job that would go on by itself.
Runs submit(JobMonitor& monitor, const Request& request, const Submission& submission,
            const ClientOptions& client)
{
    const CollectionLock claim(submission);
    bool hasStarted = false;
    try {
        monitor.start(request);
        hasStarted = true;
        return client.waits ? monitor.follow(submission.outputPath) : Runs();
    } catch (const Error& error) {
        if (hasStarted && !monitor.isGone())
            throw stillAway(error, client.projectPath);
        if (!hasStarted)
            monitor.tryToDiscard();
        throw;
    } catch (const Cancelled&) {
        if (const std::optional<Error> error = monitor.isGone() ? std::nullopt : monitor.tryToDiscard())
            throw notCancelled(*error, submission, client.projectPath);
        throw;
    }
}

JobMonitor monitorOf(const Submission& submission, const ClientOptions& client, const JobContext& context)
{
    Project::requireUsable(client.projectPath);
    if (submission.target.isEmpty())
        throw InputError("The project's record of this job is damaged.",
                         "'warpbench remote cancel --forget' drops it.");
    return {std::make_unique<Connection>(Target::parse(submission.target), client.prompts, context),
            submission, client, context};
}

/// The command's streams are long gone. A file that somebody else chose is not to be written, nor one that
/// has been written or moved there since.
QString laterOutputPath(const Submission& submission, const QString& projectPath)
{
    static const QRegularExpression stream(R"(\A(-\z|/dev/(fd/|std|tty)|/proc/))");
    const QFileInfo output(submission.outputPath);
    const bool isNewer =
        output.isFile() && std::max(output.lastModified(), output.metadataChangeTime()) > submission.sent;
    if (submission.outputPath.isEmpty() ||
        (!submission.outputPath.contains(stream) && submission.isOwn() && output.dir().exists() && !isNewer))
        return submission.outputPath;
    const QFileInfo project(projectPath);
    return project.absoluteDir().filePath(
        QString("%1-%2.out")
            .arg(project.completeBaseName(), QUuid::createUuid().toString(QUuid::Id128).left(8)));
}

constexpr const char* installKind = "remote-install";
constexpr const char* collectKind = "remote-collect";
constexpr const char* withdrawKind = "remote-withdraw";

} // namespace

Runs runOn(const Target& target, const Request& request, const ClientOptions& client,
           const JobContext& context)
{
    if (!client.projectPath.isEmpty())
        Project::requireUsable(client.projectPath);
    const JobProfile profile = profileOf(request);
    const bool isSurvey = target.surveys(profile);
    if (isSurvey && profile.isTraced)
        throw UsageError("A job on a list of nodes cannot also be traced.");

    // Until the job has been sent, there is nothing to keep.
    std::atomic<bool> isSent = false;
    std::stop_source stop;
    std::stop_source finish;
    const std::stop_callback onStop(
        context.stop, [&] { (isSent && profile.keepsRunWhenStopped ? finish : stop).request_stop(); });
    const std::stop_callback onFinish(context.finish, [&] { (isSent ? finish : stop).request_stop(); });
    JobContext own = context;
    own.stop = stop.get_token();
    own.finish = finish.get_token();
    auto connection = std::make_unique<Connection>(target, client.prompts, own);
    const Packed packed = pack(request, *connection, own);
    isSent = true;
    throwIfStopped(own.stop);

    const Submission submission{QUuid::createUuid().toString(QUuid::Id128),
                                target.toString(),
                                profile.title.isEmpty() ? titleOf(request) : profile.title,
                                request.kind,
                                QDateTime::currentDateTimeUtc(),
                                packed.outputPath,
                                packed.mapping,
                                isSurvey || profile.runsUntilFinished};
    JobMonitor monitor(std::move(connection), submission, client, own);
    if (monitor.isLasting())
        return submit(monitor, packed.request, submission, client);
    monitor.start(packed.request);
    return monitor.follow(packed.outputPath);
}

Runs collect(const Submission& submission, const ClientOptions& client, const JobContext& context)
{
    const CollectionLock claim(submission);
    const QList<Submission> away = Submission::allIn(Project::open(client.projectPath));
    if (std::ranges::find(away, submission.id, &Submission::id) == away.end())
        throw JobError("That job has been collected or cancelled already.");
    const QString outputPath = laterOutputPath(submission, client.projectPath);
    Runs runs = monitorOf(submission, client, context).follow(outputPath);
    if (!runs.isEmpty() && !outputPath.isEmpty())
        context.notify({false, QString("The output is in %1.").arg(QDir::toNativeSeparators(outputPath))});
    return runs;
}

void withdraw(const Submission& submission, const ClientOptions& client, const JobContext& context)
{
    monitorOf(submission, client, context).discard();
}

WorkOrder installOrder(const QString& target, const QString& archivePath)
{
    return {{installKind, {{"archive", archivePath}}}, {}, target};
}

WorkOrder collectOrder(const Submission& submission, const QString& projectPath)
{
    return {{collectKind, submission.toJson()}, projectPath, submission.target};
}

WorkOrder withdrawOrder(const Submission& submission, const QString& projectPath)
{
    return {{withdrawKind, submission.toJson()}, projectPath, submission.target};
}

bool isInstallOrder(const WorkOrder& order)
{
    return order.request.kind == installKind;
}

qint64 runRemoteTask(const WorkOrder& order, JobContext context)
{
    const auto& [kind, settings] = order.request;
    const Target target = Target::parse(order.target);
    const bool isKept = !order.projectPath.isEmpty();
    context.wantsResult = isKept;
    Runs runs;
    if (kind == installKind)
        install(target, settings["archive"].toString(), Prompts::Refused, context);
    else if (kind == withdrawKind)
        withdraw(Submission::fromJson(settings), {order.projectPath}, context);
    else if (kind == collectKind)
        runs = collect(Submission::fromJson(settings), {order.projectPath}, context);
    else
        runs = runOn(target, order.request,
                     {order.projectPath, Prompts::Refused, !target.usesSlurm || !isKept}, context);
    return runs.value(0).id;
}

} // namespace warpbench::remote
