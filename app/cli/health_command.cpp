#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/terminal_job.h"
#include "core/health/describe.h"
#include "core/health/findings.h"
#include "core/health/settings.h"
#include "core/report/plain_text.h"

namespace warpbench::cli {

void healthCommand(const QStringList& arguments)
{
    const Arguments parser(
        arguments, {},
        "Tests a GPU's memory with patterns, then stresses it and checks every result.\n"
        "The exit code is 0 if it passed, 1 if it failed, and 3 if the test did not run.",
        QList<QCommandLineOption>{
            {"duration", "How long to test, such as 90s or 2h (60s).", "time"},
            {"plant-fault", "Flip one bit, in memory or compute, to see the test catch it.", "where", "none"},
            {"device", "A GPU's index (the first usable GPU).", "index", "auto"},
            projectOption(),
            {"json", "Print JSON."},
            quietOption()} +
            targetOptions());
    const health::Settings settings = health::Settings::fromJson(
        {{"device", parser.value("device")},
         {"duration", parser.seconds("duration", health::Settings().durationSeconds)},
         {"planted_fault", parser.value("plant-fault")}});
    const Run run = executeInTerminal({health::jobKind, settings.toJson()}, parser);
    if (parser.isSet("json")) {
        QJsonObject json = run.toJson();
        json["verdict"] = run.result["verdict"];
        printJson(json);
    } else {
        printResult(toPlainText(health::describe(run)));
    }

    const health::Findings findings = health::Findings::fromJson(run.result);
    if (findings.answer() == health::Answer::Failed)
        throw Error(ErrorCode::Failed, "The GPU failed the health test.");
    if (findings.answer() == health::Answer::DidNotRun)
        throw Error(ErrorCode::NoGpu, "The health test did not run. " + findings.verdict().reason);
}

} // namespace warpbench::cli
