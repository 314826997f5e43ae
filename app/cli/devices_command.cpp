#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/terminal_job.h"
#include "core/base/json.h"
#include "core/device/describe.h"
#include "core/job/device_choice.h"
#include "core/report/plain_text.h"

namespace warpbench::cli {
namespace {

using device::Survey;

QList<QCommandLineOption> options()
{
    return {{"all", "List every property, not only the main ones."},
            {"find", "List only the properties that hold these words.", "words"},
            {"watch", "Log readings as CSV, or with --json as JSON lines, until Ctrl+C."},
            {"interval", "The time between readings (1s).", "time"},
            {"duration", "Stop watching after a time such as 90s or 2h.", "time"},
            {"device", "Only the GPU with this index.", "index", "auto"},
            projectOption(),
            {"json", "Print every property as JSON."},
            quietOption()};
}

device::Settings settingsFrom(const Arguments& arguments)
{
    const bool watches = arguments.isSet("watch");
    if (!watches && (arguments.isSet("interval") || arguments.isSet("duration")))
        throw arguments.usageError("--interval and --duration apply to --watch.");
    if (arguments.isSet("find") && (watches || arguments.isSet("json")))
        throw arguments.usageError("--find applies to the plain list, not to --watch or --json.");
    return {DeviceChoice::parseGpu(arguments.value("device")), watches, arguments.seconds("interval", 1),
            arguments.seconds("duration", 0)};
}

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
        throw Error(ErrorCode::Failed, QString("No property matches '%1'.").arg(arguments.value("find")));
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
               {"notices", toJson(found.notices)}});
}

} // namespace

void devicesCommand(const QStringList& arguments)
{
    const Arguments parser(arguments, {},
                           "Lists the GPUs with their properties, or logs what they are doing.",
                           options() + targetOptions());
    const device::Settings settings = settingsFrom(parser);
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

} // namespace warpbench::cli
