#include "core/trace/settings.h"

#include "core/base/json_fields.h"
#include "core/job/path_marks.h"

#include <QDir>
#include <QRegularExpression>

namespace warpbench::trace {
namespace {

QStringList commandAround(const QJsonObject& values, const QStringList& options)
{
    if (values["import"] != "")
        return {jobKind, "summary"};
    return (values["wine_prefix"] == "" ? QStringList{jobKind, "record"}
                                        : QStringList{"wine", "run", "--trace"}) +
           options;
}

QJsonValue isUnderWine(const QJsonObject& values)
{
    return values["wine_prefix"] != "";
}

} // namespace

const SettingTable& settingTable()
{
    using enum Setting::Place;
    static const auto table = SettingTable::of<Settings>(
        jobKind,
        {

            {.key = "import",
             .member = member(&Settings::importPath),
             .type = values::path(),
             .place = Page,
             .role = Setting::Role::Input,
             .commands = {"trace summary"},
             .isPositional = true,
             .isOptionalInJson = true},
            {.key = "other_ranks",
             .member = member(&Settings::otherRanks),
             .type = values::listOf(values::path()),
             .place = Page,
             .role = Setting::Role::Input,
             .conditions = {given("import")},
             .commands = {"trace summary"},
             .isPositional = true,
             .isOptionalInJson = true},
            {.key = "command",
             .member = member(&Settings::command),
             .type = values::listOf(values::text("word")),
             .place = Page,
             .role = Setting::Role::Program,
             .isPositional = true},
            {.key = "wine_prefix",
             .member = member(&Settings::winePrefix),
             .type = values::path("folder"),
             .flags = "--prefix",
             .help = "The Wine prefix.",
             .place = Page,
             .noValue = "as in WINEPREFIX, or ~/.wine",
             .commands = {"wine run"},
             .isOptionalInJson = true},
            {.key = "variables",
             .member = member(&Settings::variables),
             .type = values::variables(),
             .flags = "--env",
             .label = "Environment",
             .help = "Set a variable for the program. It can be given several times.",
             .hint = "NAME=VALUE, with spaces between. The values are not saved",
             .place = Main},
            // The bridge always records them.
            {.key = "arguments",
             .member = member(&Settings::recordsArguments),
             .flags = "--arguments -a --args",
             .label = "Record every call's arguments",
             .help = "Also record the arguments of every call.",
             .hint = "Adds under a microsecond to a call",
             .place = Main,
             .conditions = {notGiven("wine_prefix")},
             .usual = isUnderWine,
             .usualInWindow = [](const QJsonObject& /*values*/) { return true; },
             .commands = {"trace record"}},
            {.key = "operators",
             .member = member(&Settings::recordsOperators),
             .flags = "--operators",
             .label = "Record PyTorch's operators",
             .help = "Also record PyTorch's operators.",
             .hint = "Shows what launched each kernel",
             .place = Main,
             .conditions = {notGiven("wine_prefix")},
             .commands = {"trace record"},
             .isOptionalInJson = true},
            {.key = "shapes",
             .member = member(&Settings::recordsShapes),
             .flags = "--shapes",
             .label = "Record the operators' shapes",
             .help = "Also record the shapes of the operators' inputs. This slows PyTorch down considerably.",
             .conditions = {given("operators", "needs --operators")},
             .commands = {"trace record"},
             .isOptionalInJson = true},
            {.key = "all_calls",
             .member = member(&Settings::recordsAllCalls),
             .flags = "--all-calls",
             .label = "Record queries too",
             .help = "Also record quick query calls, such as cudaGetDevice, which are normally left out.",
             .conditions = {notGiven("wine_prefix")},
             .commands = {"trace record"},
             .isOptionalInJson = true},
            {.key = "delay",
             .member = member(&Settings::delaySeconds),
             .type = values::time(0, 30 * 24 * 3600, "a time such as 30s or 5m"),
             .flags = "--delay",
             .label = "Delay",
             .help = "Start recording this long after the program starts.",
             .conditions = {notGiven("wine_prefix")},
             .commands = {"trace record"},
             .isOptionalInJson = true},
            {.key = "duration",
             .member = member(&Settings::durationSeconds),
             .type = values::time(0, 30 * 24 * 3600, "a time such as 30s or 5m"),
             .flags = "--duration",
             .label = "Duration",
             .help = "Stop recording after this long. The program keeps running.",
             .conditions = {notGiven("wine_prefix")},
             .commands = {"trace record"},
             .isOptionalInJson = true},
            {.key = "profiler_range",
             .member = member(&Settings::heedsProfilerCalls),
             .flags = "--profiler-range",
             .label = "Only between cudaProfilerStart and cudaProfilerStop",
             .help = "Record only between cudaProfilerStart and cudaProfilerStop.",
             .conditions = {notGiven("wine_prefix")},
             .commands = {"trace record"},
             .isOptionalInJson = true},
            {.key = "folder",
             .member = member(&Settings::folder),
             .type = values::text("folder"),
             .flags = "--folder",
             .label = "Folder",
             .help = "Run the program in this folder.",
             .place = Page,
             .role = Setting::Role::Folder},
            {.key = "terminal", .member = member(&Settings::sharesTerminal), .place = Nowhere},
            {.key = "publish_bytes",
             .member = member(&Settings::publishesBytes),
             .place = Nowhere,
             .isOptionalInJson = true},
        },
        {.write = commandAround});
    return table;
}

Settings Settings::importing(const QStringList& paths)
{
    Settings settings;
    settings.importPath = paths.value(0);
    settings.otherRanks = paths.mid(1);
    return settings;
}

QJsonObject Settings::toJson() const
{
    if (importPath.isEmpty())
        return settingTable().write(*this);
    QJsonObject json{{"import", importPath}};
    if (!otherRanks.isEmpty())
        json["other_ranks"] = encode(otherRanks);
    return json;
}

Settings Settings::fromJson(const QJsonObject& json)
{
    auto settings = settingTable().read<Settings>(json);
    if (settings.importPath.isEmpty() == settings.command.value(0).isEmpty())
        throw UsageError("Give the program to run, or else a trace to open.");
    return settings;
}

QString Settings::pathOf(const QString& word) const
{
    return QDir::cleanPath(QDir(folder).absoluteFilePath(word));
}

QStringList Settings::namedFiles() const
{
    static const QRegularExpression separator(R"([\s=;|&<>()'",]+)");
    QStringList paths;
    for (const QString& word : command) {
        for (const QString& part :
             QStringList{unmarked(word, localMark), word.section('=', -1)} + word.split(separator))
            paths << pathOf(part);
    }
    return paths;
}

bool Settings::namesProgramByPath() const
{
    return QDir::fromNativeSeparators(command.front()).contains('/');
}

} // namespace warpbench::trace
