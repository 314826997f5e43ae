#include "app/cli/terminal_job.h"

#include "app/cli/commands.h"
#include "app/cli/jobs.h"
#include "app/cli/terminal.h"
#include "core/base/shell.h"
#include "core/base/system.h"
#include "core/kinds/kinds.h"
#include "core/kinds/nodes/survey.h"
#include "core/remote/installation.h"
#include "core/remote/remote_job.h"
#include "core/report/plain_text.h"

#include <QTemporaryDir>

namespace warpbench::cli {

TerminalJob::TerminalJob(const Arguments& arguments, bool streamsResults, const QString& usualTarget)
    : m_arguments(arguments),
      m_target(targetIn(arguments, usualTarget)),
      m_streamsResults(streamsResults),
      m_console(arguments.isSet("quiet"), streamsResults && m_target.isEmpty()),
      m_context(m_console.contextFor(m_cancellation.token()))
{
    m_context.finish = m_cancellation.finishToken();
}

Run TerminalJob::run(const Request& request, const SaveOptions& saving)
{
    if (m_target.isEmpty())
        return execute(request, m_context, saving.projectPath, saving.traceFile);
    Run run;
    try {
        run = runRemotely(request, saving);
    } catch (const Error& error) {
        throw RemoteFailure(error, m_target);
    }
    m_console.beginResults();
    if (run.request.kind != nodes::runKind)
        return run;
    if (m_arguments.isSet("json"))
        printJson(run.toJson());
    else
        printResult(toPlainText(describe(run)));
    throw Exit(exitCodeOf(run));
}

Run TerminalJob::runRemotely(const Request& request, const SaveOptions& saving)
{
    if (m_arguments.isSet("detach"))
        requireDetachable(saving);
    std::optional<QTemporaryDir> scratch;
    SaveOptions own = saving;
    if (saving.projectPath.isEmpty() && saving.hasTraceFile())
        own = {scratch.emplace().filePath("trace.wbproj"), saving.traceFile, false};

    QList<Run> runs = sendOrInstall(request, own);
    if (runs.isEmpty()) {
        printSubmission(saving.projectPath);
        throw Exit(0);
    }
    if (saving.hasTraceFile())
        saving.traceFile->copy(runs.back(), Project::open(own.projectPath).spoolOf(runs.back().id),
                               m_context.stop);
    if (scratch)
        runs.front().id = 0;
    return runs.front();
}

QList<Run> TerminalJob::sendOrInstall(const Request& request, const SaveOptions& saving)
{
    const remote::Target target = remote::Target::parse(m_target);
    const remote::ClientOptions client{saving.projectPath, remote::Prompts::Allowed,
                                       !m_arguments.isSet("detach"), saving.isProjectKept, [this] {
                                           if (m_streamsResults)
                                               m_console.beginResults();
                                       }};
    const JobProfile profile = profileOf(request);
    const auto meaning = profile.runsUntilFinished && !profile.keepsRunWhenStopped
                             ? Cancellation::Signals::FinishRemote
                             : Cancellation::Signals::CancelRemote;
    m_cancellation.allowTimeToClearUp();
    if (!saving.projectPath.isEmpty())
        outliveClosedPipes();
    try {
        catchInterrupts(meaning);
        return remote::runOn(target, request, client, m_context);
    } catch (const Error& error) {
        if (error.code() != ErrorCode::Uninstalled || !remote::canCopyItself() || !isTerminal(stdin))
            throw;
        releaseInterrupts();
        printMessage(error.message() + " This one can be copied into your cache folder there.");
        if (!isConfirmed())
            throw Cancelled();
    }
    catchInterrupts(Cancellation::Signals::CancelRemote);
    remote::install(target, {}, client.prompts, m_context);
    catchInterrupts(meaning);
    return remote::runOn(target, request, client, m_context);
}

void TerminalJob::requireDetachable(const SaveOptions& saving) const
{
    if (saving.projectPath.isEmpty() || !saving.isProjectKept)
        throw m_arguments.usageError(
            "--detach needs a --project, in which the job is noted until it is collected.");
    if (saving.hasTraceFile() || m_arguments.hasDestinations())
        throw m_arguments.usageError("With --detach, a trace, a plot and the like are made from the project, "
                                     "once the job is collected.");
}

void TerminalJob::printSubmission(const QString& projectPath) const
{
    if (m_arguments.isSet("json"))
        printJson({{"project", projectPath}, {"target", m_target}, {"state", "away"}});
    if (!m_arguments.isSet("quiet"))
        printMessage("warpbench: Opening the project in the window collects the result, and so does:\n" +
                     commandLine({"warpbench", "remote", "collect", projectPath}));
}

Run executeInTerminal(const Request& request, const Arguments& arguments, TraceFile* traceFile)
{
    return TerminalJob(arguments, false).run(request, {arguments.projectPath(), traceFile});
}

} // namespace warpbench::cli
