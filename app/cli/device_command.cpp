#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/job_arguments.h"
#include "app/cli/terminal_job.h"
#include "core/base/json.h"
#include "core/device/describe.h"
#include "core/report/plain_text.h"
#include "registry.h"

namespace warpbench::cli {
namespace {

using device::Survey;

/// Takes what the job publishes: first the GPUs, then rounds of readings.
void log(const Survey& piece, bool asJson)
{
    QString lines = piece.devices.isEmpty() || asJson ? "" : device::Reading::csvHeader();
    for (const device::Reading& reading : piece.readings)
        lines += asJson ? compactText(reading.toJson()) + '\n' : reading.toCsv();
    if (asJson)
        printJsonText(lines.toUtf8());
    else
        printResult(lines);
}

Run survey(const Arguments& arguments, const device::Settings& settings)
{
    TerminalJob job(arguments, settings.watches);
    JobContext& context = job.context();
    context.wantsResult = !settings.watches;
    // A log that cannot be written ends the watch, and what was read still goes to the project.
    std::stop_source stop;
    const std::stop_callback onCancel(context.stop, [&] { stop.request_stop(); });
    std::exception_ptr failure;
    context.stop = stop.get_token();
    context.publish = [&](const QJsonObject& piece) {
        try {
            if (settings.watches)
                log(Survey::fromJson(piece), arguments.isSet("json"));
        } catch (const Error&) {
            failure = std::current_exception();
            stop.request_stop();
        }
    };
    Run run = job.run({device::jobKind, settings.toJson()}, {arguments.projectPath(), {}});
    if (failure)
        std::rethrow_exception(failure);
    throwIfStopped(context.stop);
    return run;
}

void printList(const Survey& found, const Arguments& arguments)
{
    const bool wantsAll = arguments.isSet("all") || arguments.isSet("find");
    QList<Section> sections;
    for (const device::Device& device : found.devices)
        sections << matching(device::deviceSections(found, device, wantsAll), arguments.value("find"));
    if (sections.isEmpty())
        throw JobError(QString("No property matches '%1'.").arg(arguments.value("find")));
    printResult(toPlainText(sections) +
                (wantsAll ? "" : "\n--all lists every property, and --find searches them.\n"));
}

void printListAsJson(const Survey& found)
{
    QJsonArray readings;
    for (const device::Reading& reading : found.readings)
        readings << reading.toJson();
    printJson({{"devices", device::toJson(found.devices)},
               {"readings", readings},
               {"notices", encode(found.notices)}});
}

void devicesCommand(const QStringList& arguments)
{
    const JobArguments parser(device::settingTable(), arguments, {},
                              "Lists the GPUs with their properties, or logs what they are doing.",
                              {{"all", "List every property, not only the main ones."},
                               {"find", "List only the properties that contain these words.", "words"},
                               {"json", "Print every property as JSON."}});
    const auto settings = device::Settings::fromJson(parser.request().settings);
    if (parser.isSet("find") && (settings.watches || parser.isSet("json")))
        throw parser.usageError("--find applies to the plain list, not to --watch or --json.");
    try {
        const Run run = survey(parser, settings);
        if (settings.watches)
            return;
        if (parser.isSet("json"))
            printListAsJson(Survey::of(run));
        else
            printList(Survey::of(run), parser);
    } catch (const Error& error) {
        if (error.code() == ErrorCode::NoGpu && parser.isSet("json"))
            printJson({{"devices", QJsonArray()}, {"problem", error.messageAndAdvice().simplified()}});
        throw;
    }
}

} // namespace

} // namespace warpbench::cli

warpbench::cli::Command warpbench::device::Registration::command()
{
    return {jobKind, "List the GPUs and their properties, or log what they are doing", cli::devicesCommand};
}
