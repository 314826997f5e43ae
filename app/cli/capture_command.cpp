#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/program_runs.h"
#include "core/capture/program_run.h"
#include "core/kinds/kinds.h"
#include "core/report/plain_text.h"
#include "registry.h"

namespace warpbench::cli {

void captureCommand(const QStringList& arguments)
{
    const JobArguments parser(
        capture::settingTable(), arguments, "--name TEXT -o FILE -- PROGRAM [ARGS]",
        "Runs a program, and saves one launch of a kernel with its code and its data, for 'kernel run'.\n"
        "The launch is replayed first, and is not saved if that gives another output.",
        {{"json", "Print JSON, after the program's own output."}}, Arguments::ParseAsPositionalArguments);
    auto settings = capture::Settings::fromJson(parser.request().settings);
    const auto requestFor = [&](const trace::Settings& program) {
        settings.program = program;
        return Request{capture::jobKind, settings.toJson()};
    };
    const Run run = executeWithProgram(settings.program, requestFor, parser, [&](const QJsonObject& news) {
        if (news.contains(capture::capturedNews) && !parser.isSet("quiet"))
            printMessage(
                QString("warpbench: the launch %1. The program goes on until it ends, or until Ctrl+C.")
                    .arg(news[capture::capturedNews].toBool() ? "is captured" : "cannot be captured"));
    });
    if (parser.isSet("json")) {
        printJson(withResultOnTop(run));
    } else {
        Description description = describe(run);
        description.sections.clear();
        printResult(toPlainText(description));
    }
    throw Exit(exitCodeOf(run));
}

} // namespace warpbench::cli

/// It is one of those of `kernel`.
warpbench::cli::Command warpbench::capture::Registration::command()
{
    return {};
}
