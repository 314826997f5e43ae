#include "core/remote/job_monitor.h"

#include "core/base/interval_timer.h"
#include "core/base/output_file.h"
#include "core/kinds/kinds.h"
#include "core/project/recovery.h"

#include <QTemporaryDir>

namespace warpbench::remote {

JobMonitor::JobMonitor(std::unique_ptr<Connection> connection, Submission submission,
                       const ClientOptions& client, const JobContext& context)
    : m_target(connection->target()),
      m_connection(std::move(connection)),
      m_submission(std::move(submission)),
      m_client(client),
      m_context(context)
{
}

bool JobMonitor::isLasting() const
{
    return m_target.usesSlurm && m_client.isProjectKept && !m_client.projectPath.isEmpty();
}

void JobMonitor::start(const Request& request)
{
    // Noted first, so that no crash can leave a job that nobody knows of.
    if (isLasting()) {
        m_submission.setOwn(true);
        Project::openOrCreate(m_client.projectPath).addSubmission(m_submission.toJson());
    }
    m_context.progress({(m_target.usesSlurm ? "Submit to " : "Start on ") + m_target.name(), std::nullopt});
    const QJsonObject plan{{"target", m_target.toString()},
                           {"kind", request.kind},
                           {"settings", request.settings},
                           {"sends_output", !m_submission.outputPath.isEmpty()},
                           {"keeps_run", m_context.wantsResult || !m_client.projectPath.isEmpty()}};
    const QJsonObject answer = ask("start", {{"plan", plan}, {"patience", patienceSeconds()}});
    if (isLasting())
        ask("untie");
    for (const Notice& notice : decode<QList<Notice>>(answer["notices"]))
        m_context.notify(notice);
}

Runs JobMonitor::follow(const QString& outputPath)
{
    const IntervalTimer ticker(m_target.usesSlurm ? 0.25 : 0.05);
    for (;;) {
        const QJsonObject state = ask("poll", {{"finish", m_context.finish.stop_requested()}});
        for (const QJsonValue line : state["events"].toArray()) {
            if (const std::optional<WorkerEvent> event = decodeEvent(line.toString().toUtf8()))
                relay(*event);
        }
        if (state["done"].toBool())
            return bringBack(outputPath);
        if (state["more"].toBool())
            continue;
        if (!m_client.waits)
            return {};
        if (!ticker.wait(m_context.stop))
            throw Cancelled();
    }
}

void JobMonitor::discard()
{
    if (!m_connection || !m_connection->resume()) {
        m_connection.reset();
        m_connection = std::make_unique<Connection>(m_target, m_client.prompts, JobContext());
    }
    ask("discard");
    if (isLasting())
        forget(m_submission, m_client.projectPath);
    m_isGone = true;
}

std::optional<Error> JobMonitor::tryToDiscard()
{
    try {
        discard();
        return std::nullopt;
    } catch (const Error& error) {
        return error;
    }
}

QJsonObject JobMonitor::ask(const QString& verb, QJsonObject details)
{
    details["id"] = m_submission.id;
    return m_connection->ask(verb, std::move(details));
}

void JobMonitor::relay(const WorkerEvent& event)
{
    const PathMapping& renamed = m_submission.mapping;
    if (const auto* progress = std::get_if<Progress>(&event)) {
        m_context.progress(*progress);
    } else if (const auto* notice = std::get_if<Notice>(&event)) {
        m_context.notify(m_notices.emplaceBack(Notice{notice->isWarning, renamed(notice->text)}));
    } else if (const auto* update = std::get_if<Update>(&event)) {
        m_client.beforeResults();
        m_context.publish(update->content);
    } else {
        tryToDiscard(); // How it ended matters more.
        if (const auto* error = std::get_if<Error>(&event))
            throw onTarget(m_target, {error->code(), renamed(error->message()), renamed(error->advice())});
        throw Cancelled();
    }
}

/// The target keeps its copy until this one is safe.
Runs JobMonitor::bringBack(const QString& outputPath)
{
    m_context.progress({"Gather the result on " + m_target.name(), std::nullopt});
    const QJsonObject parcel = ask("gather");
    const QTemporaryDir scratch;
    const QString copyPath = scratch.filePath("run.wbproj");
    if (parcel.contains("project"))
        fetch(parcel["project"].toString(), copyPath, "run");
    m_client.beforeResults();
    if (!outputPath.isEmpty())
        fetch(parcel["output"].toString(), outputPath, "output");
    if (const JobKind* kind = findKind(m_submission.kind); kind && kind->completeOutput && outputPath != "-")
        kind->completeOutput(outputPath);
    Runs runs = parcel.contains("project") ? save(Project::open(copyPath), parcel["environment"].toObject())
                                           : Runs{Run()};
    m_isGone = true;
    if (const std::optional<Error> error = tryToDiscard())
        m_context.notify(
            {true, "The result is safe, but its copy may be left on the target. " + error->message()});
    return runs;
}

void JobMonitor::fetch(const QString& pathThere, const QString& path, const QString& what)
{
    OutputFile output(path);
    m_connection->fetch(pathThere, output, QString("Fetch the %1 from %2").arg(what, m_target.name()));
    output.commit();
}

Runs JobMonitor::save(const Project& copy, const QJsonObject& environment)
{
    const QString& path = m_client.projectPath;
    Runs runs;
    for (const Run& listed : copy.runs()) {
        Run& run = runs.emplace_back(asSeenHere(copy.run(listed.id), environment));
        if (path.isEmpty())
            run.id = 0;
        else if (isLasting())
            run.id = Project::open(path).addRun(run, copy.spoolOf(listed.id), {}, m_submission.id);
        else
            run.id = addOrRescue(path, run, copy.spoolOf(listed.id));
    }
    return runs;
}

/// The first also gets what its worker said after making it.
Run JobMonitor::asSeenHere(const Run& made, const QJsonObject& environment)
{
    Run run = m_submission.mapping(made);
    if (!m_target.host.isEmpty())
        run.name.replace(thisMachine, m_target.host);
    run.environment["target"] = m_submission.target;
    for (auto entry = environment.begin(); entry != environment.end(); ++entry)
        run.environment[entry.key()] = *entry;
    for (const Notice& notice : std::exchange(m_notices, {})) {
        if (std::ranges::count(run.notices, notice.text, &Notice::text) == 0)
            run.notices << notice;
    }
    return run;
}

} // namespace warpbench::remote
