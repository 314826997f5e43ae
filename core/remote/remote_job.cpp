#include "core/remote/remote_job.h"

#include "core/base/shell.h"
#include "core/kinds/kinds.h"
#include "core/project/project.h"
#include "core/remote/follower.h"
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
Runs submit(Follower& follower, const Request& request, const Submission& submission,
            const Attendance& attendance)
{
    const Claim claim(submission);
    bool hasStarted = false;
    try {
        follower.start(request);
        hasStarted = true;
        return attendance.waits ? follower.follow(submission.outputPath) : Runs();
    } catch (const Error& error) {
        if (hasStarted && !follower.isGone())
            throw stillAway(error, attendance.projectPath);
        if (!hasStarted)
            follower.tryToDiscard();
        throw;
    } catch (const Cancelled&) {
        if (const std::optional<Error> error = follower.isGone() ? std::nullopt : follower.tryToDiscard())
            throw notCancelled(*error, submission, attendance.projectPath);
        throw;
    }
}

Follower followerOf(const Submission& submission, const Attendance& attendance, const JobContext& context)
{
    Project::requireUsable(attendance.projectPath);
    if (submission.target.isEmpty())
        throw Error(ErrorCode::BadInput, "The project's note of this job is damaged.",
                    "'warpbench remote cancel --forget' drops it.");
    return {std::make_unique<Connection>(Target::parse(submission.target), attendance.prompts, context),
            submission, attendance, context};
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

} // namespace

Runs runOn(const Target& target, const Request& request, const Attendance& attendance,
           const JobContext& context)
{
    if (!attendance.projectPath.isEmpty())
        Project::requireUsable(attendance.projectPath);
    const Luggage luggage = luggageOf(request);
    const bool isSurvey = luggage.isAboutMachine && !target.slurm.nodes.isEmpty();
    if (isSurvey && request.settings["trace"].toBool())
        throw Error(ErrorCode::Usage, "A job on a list of nodes cannot also be traced.");

    // Until the job has been sent, there is nothing to keep.
    std::atomic<bool> isSent = false;
    std::stop_source stop;
    std::stop_source finish;
    const std::stop_callback onStop(
        context.stop, [&] { (isSent && luggage.keepsRunWhenStopped ? finish : stop).request_stop(); });
    const std::stop_callback onFinish(context.finish, [&] { (isSent ? finish : stop).request_stop(); });
    JobContext own = context;
    own.stop = stop.get_token();
    own.finish = finish.get_token();
    auto connection = std::make_unique<Connection>(target, attendance.prompts, own);
    const Packed packed = pack(request, *connection, own);
    isSent = true;
    throwIfStopped(own.stop);

    const Submission submission{QUuid::createUuid().toString(QUuid::Id128),
                                target.toString(),
                                luggage.title.isEmpty() ? titleOf(request) : luggage.title,
                                QDateTime::currentDateTimeUtc(),
                                packed.outputPath,
                                packed.renaming,
                                isSurvey || luggage.runsUntilFinished};
    Follower follower(std::move(connection), submission, attendance, own);
    if (follower.isLasting())
        return submit(follower, packed.request, submission, attendance);
    follower.start(packed.request);
    return follower.follow(packed.outputPath);
}

Runs collect(const Submission& submission, const Attendance& attendance, const JobContext& context)
{
    const Claim claim(submission);
    const QList<Submission> away = Submission::allIn(Project::open(attendance.projectPath));
    if (std::ranges::find(away, submission.id, &Submission::id) == away.end())
        throw Error(ErrorCode::Failed, "That job has been collected or cancelled already.");
    const QString outputPath = laterOutputPath(submission, attendance.projectPath);
    Runs runs = followerOf(submission, attendance, context).follow(outputPath);
    if (!runs.isEmpty() && !outputPath.isEmpty())
        context.notify({false, QString("The output is in %1.").arg(QDir::toNativeSeparators(outputPath))});
    return runs;
}

void withdraw(const Submission& submission, const Attendance& attendance, const JobContext& context)
{
    followerOf(submission, attendance, context).discard();
}

} // namespace warpbench::remote
