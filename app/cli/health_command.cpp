#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/job_arguments.h"
#include "app/cli/server_run.h"
#include "app/cli/terminal_job.h"
#include "core/bench/server/server.h"
#include "core/health/describe.h"
#include "core/health/findings.h"
#include "core/health/settings.h"
#include "core/report/plain_text.h"
#include "registry.h"

namespace warpbench::cli {
namespace {

void healthCommand(const QStringList& arguments)
{
    const JobArguments parser(
        health::settingTable(), arguments, {},
        "Tests a GPU's memory with patterns, then stresses it and checks every result.\n"
        "--gpus all is an acceptance test for a server: it stresses all GPUs at once, and measures their "
        "speed and their links.\n"
        "The exit code is 0 if it passed, 1 if a GPU failed or needs a look, and 3 if the test did not run.",
        {{"json", "Print JSON."}});
    const Run run = executeInTerminal(parser.request(), parser);
    if (bench::Server::isIn(run))
        printServerRun(run, parser.isSet("json"));
    if (parser.isSet("json")) {
        QJsonObject json = run.toJson();
        json["verdict"] = run.result["verdict"];
        printJson(json);
    } else {
        printResult(toPlainText(health::describe(run)));
    }

    const health::Findings findings = health::Findings::fromJson(run.result);
    if (findings.answer() == health::Answer::Failed)
        throw JobError("The GPU failed the health test.");
    if (findings.answer() == health::Answer::DidNotRun)
        throw Error(ErrorCode::NoGpu, "The health test did not run. " + findings.verdict().reason);
}

} // namespace

} // namespace warpbench::cli

warpbench::cli::Command warpbench::health::Registration::command()
{
    return {jobKind, "Stress a GPU and test its memory, checking every result", cli::healthCommand};
}
