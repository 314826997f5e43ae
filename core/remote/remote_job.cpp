#include "core/remote/remote_job.h"

#include "core/base/metronome.h"
#include "core/base/output_file.h"
#include "core/base/shell.h"
#include "core/job/worker_protocol.h"
#include "core/kinds/kinds.h"
#include "core/project/recovery.h"
#include "core/remote/connection.h"

#include <QDir>
#include <QTemporaryDir>
#include <QUuid>

namespace warpbench::remote {
namespace {

/// One job on its target, from when it has been sent until it is gone from there.
class Follower {
public:
    Follower(std::unique_ptr<Connection> connection, Submission submission, const Attendance& attendance,
             const JobContext& context)
        : m_target(connection->target()),
          m_connection(std::move(connection)),
          m_submission(std::move(submission)),
          m_attendance(attendance),
          m_context(context)
    {
    }

    /// Whether the job goes on without this process.
    bool isLasting() const
    {
        return m_target.usesSlurm && m_attendance.isProjectKept && !m_attendance.projectPath.isEmpty();
    }
    bool isGone() const { return m_isGone; }

    void start(const Request& request)
    {
        // Noted first, so that no crash can leave a job that nobody knows of.
        if (isLasting()) {
            m_submission.setOwn(true);
            Project::openOrCreate(m_attendance.projectPath).addSubmission(m_submission.toJson());
        }
        m_context.progress(
            {(m_target.usesSlurm ? "Submit to " : "Start on ") + m_target.name(), std::nullopt});
        const QJsonObject plan{{"target", m_target.toString()},
                               {"kind", request.kind},
                               {"settings", request.settings},
                               {"sends_output", !m_submission.outputPath.isEmpty()},
                               {"keeps_run", m_context.wantsResult || !m_attendance.projectPath.isEmpty()}};
        const QJsonObject answer =
            ask("start", {{"plan", plan}, {"lasting", isLasting()}, {"patience", patienceSeconds()}});
        for (const Notice& notice : noticesFromJson(answer["notices"].toArray()))
            m_context.notify(notice);
    }

    Runs follow(const QString& outputPath)
    {
        const Metronome metronome(m_target.usesSlurm ? 0.25 : 0.05);
        for (;;) {
            const QJsonObject state = ask("poll", {{"finish", m_context.finish.stop_requested()}});
            for (const QJsonValue line : state["events"].toArray())
                relay(decodeEvent(line.toString().toUtf8()));
            if (state["done"].toBool())
                return bringBack(outputPath);
            if (state["more"].toBool())
                continue;
            if (!m_attendance.waits)
                return {};
            if (!metronome.wait(m_context.stop))
                throw Cancelled();
        }
    }

    /// Cancels whatever of the job is left, and removes its files.
    void discard()
    {
        if (!m_connection->resume()) {
            m_connection.reset();
            m_connection = std::make_unique<Connection>(m_target, m_attendance.prompts, JobContext());
        }
        ask("discard");
        if (isLasting())
            forget(m_submission, m_attendance.projectPath);
        m_isGone = true;
    }

private:
    QJsonObject ask(const QString& verb, QJsonObject details = {})
    {
        details["id"] = m_submission.id;
        return m_connection->ask(verb, std::move(details));
    }

    void relay(const std::optional<WorkerEvent>& event)
    {
        if (!event)
            return;
        const Renaming& renamed = m_submission.renaming;
        if (const auto* progress = std::get_if<Progress>(&*event)) {
            m_context.progress(*progress);
        } else if (const auto* notice = std::get_if<Notice>(&*event)) {
            m_context.notify({notice->isWarning, renamed(notice->text)});
        } else if (const auto* update = std::get_if<Update>(&*event)) {
            m_context.publish(update->content);
        } else {
            discard();
            if (const auto* error = std::get_if<Error>(&*event))
                throw onTarget(m_target,
                               {error->code(), renamed(error->message()), renamed(error->advice())});
            throw Cancelled();
        }
    }

    /// The target keeps its copy until this one is safe.
    Runs bringBack(const QString& outputPath)
    {
        m_context.progress({"Gather the result on " + m_target.name(), std::nullopt});
        const QJsonObject parcel = ask("gather");
        const QTemporaryDir scratch;
        const QString copyPath = scratch.filePath("run.wbproj");
        if (parcel.contains("project"))
            fetch(parcel["project"].toString(), copyPath, "run");
        if (!outputPath.isEmpty())
            fetch(parcel["output"].toString(), outputPath, "output");
        Runs runs = parcel.contains("project")
                        ? save(Project::open(copyPath), parcel["environment"].toObject())
                        : Runs{Run()};
        m_isGone = true;
        try {
            discard();
        } catch (const Error& error) {
            m_context.notify(
                {true, "The result is safe, but its copy may be left on the target. " + error.message()});
        }
        return runs;
    }

    void fetch(const QString& pathThere, const QString& path, const QString& what)
    {
        OutputFile output(path);
        m_connection->fetch(pathThere, output, QString("Fetch the %1 from %2").arg(what, m_target.name()));
        output.commit();
    }

    Runs save(const Project& copy, const QJsonObject& environment)
    {
        const QString& path = m_attendance.projectPath;
        Runs runs;
        for (const Run& listed : copy.runs()) {
            Run& run = runs.emplace_back(m_submission.renaming(copy.run(listed.id)));
            if (!m_target.host.isEmpty())
                run.name.replace(thisMachine, m_target.host);
            run.environment["target"] = m_submission.target;
            for (auto entry = environment.begin(); entry != environment.end(); ++entry)
                run.environment[entry.key()] = *entry;
            if (path.isEmpty())
                run.id = 0;
            else if (isLasting())
                run.id = Project::open(path).addRun(run, copy.spoolOf(listed.id), {}, m_submission.id);
            else
                run.id = addOrRescue(path, run, copy.spoolOf(listed.id));
        }
        return runs;
    }

    Target m_target;
    std::unique_ptr<Connection> m_connection;
    Submission m_submission;
    const Attendance& m_attendance;
    const JobContext& m_context;
    bool m_isGone = false;
};

Error stillAway(const Error& error, const QString& projectPath)
{
    return {error.code(), error.messageAndAdvice(),
            QString("The job is not lost. Opening the project in the window collects it, and so does:\n%1")
                .arg(commandLine({"warpbench", "remote", "collect", projectPath}))};
}

Follower followerOf(const Submission& submission, const Attendance& attendance, const JobContext& context)
{
    Project::requireUsable(attendance.projectPath);
    return {std::make_unique<Connection>(Target::parse(submission.target), attendance.prompts, context),
            submission, attendance, context};
}

/// Standard output is long gone, and a file that somebody else chose is not to be written.
QString laterOutputPath(const Submission& submission, const QString& projectPath)
{
    if (submission.outputPath.isEmpty() || (submission.outputPath != "-" && submission.isOwn() &&
                                            QFileInfo(submission.outputPath).dir().exists()))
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
    if (!follower.isLasting()) {
        follower.start(packed.request);
        return follower.follow(packed.outputPath);
    }

    const Claim claim(submission);
    bool hasStarted = false;
    try {
        follower.start(packed.request);
        hasStarted = true;
        return attendance.waits ? follower.follow(packed.outputPath) : Runs();
    } catch (const Error& error) {
        if (hasStarted && !follower.isGone())
            throw stillAway(error, attendance.projectPath);
        if (!hasStarted)
            follower.discard();
        throw;
    } catch (const Cancelled&) {
        if (!follower.isGone())
            follower.discard();
        throw;
    }
}

Runs collect(const Submission& submission, const Attendance& attendance, const JobContext& context)
{
    const Claim claim(submission);
    const QList<Submission> away = Submission::allIn(attendance.projectPath);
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
