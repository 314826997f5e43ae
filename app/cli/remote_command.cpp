#include "app/cli/arguments.h"
#include "app/cli/cancellation.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/terminal_job.h"
#include "core/base/printable.h"
#include "core/base/units.h"
#include "core/kinds/kinds.h"
#include "core/project/project.h"
#include "core/project/run_choice.h"
#include "core/remote/installation.h"
#include "core/remote/remote_job.h"
#include "core/report/plain_text.h"

namespace warpbench::cli {
namespace {

using namespace remote;

constexpr const char* usage = "Usage: warpbench remote collect PROJECT [JOB...]   Show a project's Slurm "
                              "jobs, and fetch those that have ended\n"
                              "       warpbench remote cancel PROJECT JOB...      Cancel some of them\n"
                              "       warpbench remote install TARGET             Copy Warpbench into your "
                              "cache folder on another machine\n\n"
                              "To run a job on another machine, add --on TARGET to its command.\n"
                              "'warpbench remote COMMAND --help' lists a command's options.";

constexpr int awayExitCode = 4;

QCommandLineOption yesOption()
{
    return {"yes", "Do not ask before connecting for a job that another computer submitted."};
}

/// How one job stands after a command.
struct JobStatus {
    Submission submission;
    QString state;
    QString detail;
    QList<qint64> runIds;
    bool isBad = false; ///< It has failed, or its run says that something has.
};

/// A project from somebody else must not choose where this user connects.
QList<Submission> chosenIn(const Arguments& parser, bool connects)
{
    const QStringList given = parser.positionalArguments();
    if (given.value(0).isEmpty())
        throw parser.usageError("Give a project file.");
    QList<Submission> all = Submission::allIn(Project::open(given.front()));
    const auto isNamed = [](const Submission& submission, const QString& word) {
        return word == "all" || (!word.isEmpty() && submission.id.startsWith(word));
    };
    for (const QString& word : given.sliced(1)) {
        if (word != "all" &&
            std::ranges::count_if(all, [&](const Submission& one) { return isNamed(one, word); }) != 1)
            throw InputError(
                QString("'%1' does not identify exactly one job of %2.").arg(word, given.front()),
                "'warpbench remote collect' lists them.");
    }
    all.removeIf([&](const Submission& one) {
        return given.size() > 1 &&
               std::ranges::none_of(given.sliced(1), [&](const QString& word) { return isNamed(one, word); });
    });
    for (const Submission& submission : all) {
        if (!connects || submission.isOwn() || submission.target.isEmpty() || parser.isSet("yes"))
            continue;
        printMessage(
            printableLine(QString("Job %1 was not sent from this computer. This would connect to %2.")
                              .arg(submission.shortId(), Target::parse(submission.target).toString())));
        if (!isConfirmed())
            throw JobError("Nothing was done.", "--yes connects without asking.");
    }
    return all;
}

void print(const QList<JobStatus>& statuses, const Arguments& parser)
{
    Table table{{}, {{"Job"}, {"Sent"}, {"To"}, {"What"}, {"State"}}};
    QJsonArray list;
    for (const auto& [submission, state, detail, runIds, isBad] : statuses) {
        QJsonArray runs;
        std::ranges::copy(runIds, std::back_inserter(runs));
        list << QJsonObject{{"id", submission.id},
                            {"target", submission.target},
                            {"title", submission.title},
                            {"sent", submission.sent.toString(Qt::ISODate)},
                            {"state", state},
                            {"detail", detail},
                            {"runs", runs},
                            {"bad", isBad}};
        table.rows << Table::Row{{submission.shortId(), formatMoment(submission.sent).section(':', 0, 1),
                                  submission.target.section('?', 0, 0), submission.title,
                                  state == "failed" ? "Failed" : detail}};
    }
    if (parser.isSet("json"))
        printJson({{"jobs", list}});
    else if (!parser.isSet("quiet"))
        printResult(statuses.isEmpty() ? "No Slurm job is waiting to be collected.\n" : toPlainText(table));
}

/// One that fails does not keep the others from their turn.
void forEachJob(const Arguments& parser, bool connects,
                const std::function<JobStatus(const Submission&, const ClientOptions&, JobContext)>& step)
{
    const QList<Submission> submissions = chosenIn(parser, connects);
    const Cancellation cancellation(Cancellation::Signals::CancelRemote);
    QList<JobStatus> statuses;
    for (const Submission& submission : submissions) {
        try {
            Console console(parser.isSet("quiet"), false);
            statuses << step(submission, {parser.positionalArguments().front(), Prompts::Allowed},
                             console.contextFor(cancellation.token()));
        } catch (const Error& error) {
            printError(error, QString("job %1: ").arg(submission.shortId()));
            statuses << JobStatus{submission, "failed", error.message(), {}, true};
        }
    }
    print(statuses, parser);
    if (std::ranges::any_of(statuses, &JobStatus::isBad))
        throw Exit(1);
    if (std::ranges::count(statuses, "away", &JobStatus::state) > 0)
        throw Exit(awayExitCode);
}

/// Nobody was there to see what a traced program printed, so the end of that is shown now.
JobStatus collectedAs(const Submission& submission, const Runs& runs, const Arguments& parser)
{
    const Run& run = runs.front();
    if (run.bulk.contains("output") && !parser.isSet("quiet"))
        printMessage("warpbench: The program's output ended with:\n" +
                     run.bulk["output"].toString().trimmed());
    const QString verdict = digest(run).description.verdict.value_or(Verdict()).headline;
    return {submission, "collected", QString("Collected as run %1: %2").arg(QString::number(run.id), verdict),
            idsOf(runs), exitCodeOf(run) != 0};
}

void collectJobs(const QStringList& arguments)
{
    const Arguments parser(
        arguments, "PROJECT [JOB...]",
        "Adds the runs of a project's Slurm jobs that have ended, and shows the state of the others.\n"
        "The exit code is 1 if one has failed or has a bad result, and otherwise 4 if one is still queued or "
        "running.",
        {{"wait", "Wait for them all. Ctrl+C leaves them in the queue."},
         {"now", "Stop trace recordings, and leave out the nodes that have not answered."},
         yesOption(),
         {"json", "Print JSON."},
         quietOption()});
    forEachJob(parser, true, [&](const Submission& submission, ClientOptions client, JobContext context) {
        if (submission.isClaimed())
            return JobStatus{submission, "away", "Another Warpbench on this computer is waiting for it", {}};
        std::stop_source finish;
        if (parser.isSet("now") && submission.canFinishEarly)
            finish.request_stop();
        client.waits = parser.isSet("wait") || finish.stop_requested();
        context.finish = finish.get_token();
        QString phase;
        context.progress = [&, show = context.progress](const Progress& progress) {
            phase = progress.phase;
            show(progress);
        };
        const Runs runs = collect(submission, client, context);
        return runs.isEmpty() ? JobStatus{submission, "away", phase, {}}
                              : collectedAs(submission, runs, parser);
    });
}

void cancelJobs(const QStringList& arguments)
{
    const Arguments parser(
        arguments, "PROJECT JOB...",
        "Cancels Slurm jobs with scancel, and discards their results.\nJOB is as 'warpbench remote "
        "collect' lists it, or all.",
        {{"forget", "Only remove the jobs from the project, for a cluster that cannot be reached."},
         yesOption(),
         {"json", "Print JSON."},
         quietOption()});
    if (parser.positionalArguments().size() < 2)
        throw parser.usageError("Give a project file, and the jobs or 'all'.");
    const bool forgets = parser.isSet("forget");
    forEachJob(parser, !forgets,
               [&](const Submission& submission, const ClientOptions& client, const JobContext& context) {
                   if (forgets)
                       forget(submission, client.projectPath);
                   else
                       withdraw(submission, client, context);
                   return JobStatus{submission,
                                    forgets ? "forgotten" : "cancelled",
                                    forgets ? "Forgotten" : "Cancelled",
                                    {}};
               });
}

void installThere(const QStringList& arguments)
{
    const Arguments parser(
        arguments, "TARGET",
        "Copies Warpbench into your cache folder on another machine, where jobs with --on find it.\nTARGET "
        "is such as ssh://user@host.",
        {{"archive", "Copy this portable archive for Linux, rather than this program.", "file"},
         quietOption()});
    if (parser.positionalArguments().size() != 1)
        throw parser.usageError("Give one target.");
    const Target target = Target::parse(parser.positionalArguments().front());
    const Cancellation cancellation(Cancellation::Signals::CancelRemote);
    Console console(parser.isSet("quiet"), false);
    const JobContext context = console.contextFor(cancellation.token());
    install(target, parser.filePath("archive"), Prompts::Allowed, context);
    context.notify({false, QString("%1 can now take jobs.").arg(target.name())});
}

} // namespace

void remoteCommand(const QStringList& arguments)
{
    dispatchSubcommand(arguments,
                       {{"collect", collectJobs}, {"cancel", cancelJobs}, {"install", installThere}}, usage);
}

} // namespace warpbench::cli
