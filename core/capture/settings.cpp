#include "core/capture/settings.h"

#include "core/job/common_settings.h"
#include "core/kernel/capture/capture_file.h"

#include <QDir>
#include <QRegularExpression>

namespace warpbench::capture {
namespace {

using enum Setting::Place;
using Role = Setting::Role;

ValueType grids()
{
    const auto parse = [](const QString& text) {
        static const QRegularExpression form(
            R"(\A([1-9]\d{0,9})(?:[,x× ]+([1-9]\d{0,4}))?(?:[,x× ]+([1-9]\d{0,4}))?\z)");
        const QStringList sides = form.match(text).capturedTexts().mid(1);
        return sides.isEmpty() ? QJsonValue(QJsonValue::Undefined)
                               : (sides + QStringList(3 - sides.size(), "1")).join(',');
    };
    return {ValueType::Form::Text, "X,Y,Z", "a grid such as 1024 or 16,16", parse};
}

/// As `trace record` has it.
Setting programRow(const QString& key, SettingMember member)
{
    return borrowed(trace::settingTable().rows(), key, std::move(member));
}

QList<Setting> rows()
{
    Setting timeout = timeoutSetting(member(&Settings::timeoutSeconds));
    timeout.help = "Give up on a kernel that runs for this long.";
    return {
        programRow("command", member(&Settings::program, &trace::Settings::command)),
        {.key = "name",
         .member = member(&Settings::name),
         .type = values::text("text"),
         .flags = "--name",
         .label = "Kernel",
         .help = "Take a kernel whose name has this text.",
         .hint = "Any part of its name",
         .place = Main},
        {.key = "launch",
         .member = member(&Settings::launchNumber),
         .type = values::wholeNumber(1, "number"),
         .flags = "--launch",
         .label = "Launch",
         .help = "Which of the launches that match.",
         .place = Main},
        {.key = "grid",
         .member = member(&Settings::grid),
         .type = grids(),
         .flags = "--grid",
         .label = "Grid",
         .help = "Count only the launches with this many blocks.",
         .place = Main,
         .noValue = "Any"},
        programRow("variables", member(&Settings::program, &trace::Settings::variables)),
        {.key = "stop",
         .member = member(&Settings::endsProgram),
         .flags = "--stop",
         .label = "End the program after the launch",
         .help = "End the program once the launch is saved.",
         .hint = "Otherwise it runs to its end",
         .place = Main},
        timeout,
        {.key = "traced_ms",
         .member = member(&Settings::tracedMs),
         .type = values::number(0, 1e9, "ms"),
         .flags = "--traced-ms",
         .help = "What the launch took in a trace, to set beside the replay.",
         .place = Page,
         .noValue = "Its time while it is captured",
         .isOptionalInJson = true},
        programRow("folder", member(&Settings::program, &trace::Settings::folder)),
        programRow("terminal", member(&Settings::program, &trace::Settings::sharesTerminal)),
        programRow("publish_bytes", member(&Settings::program, &trace::Settings::publishesBytes)),
        {.key = "output",
         .member = member(&Settings::outputPath),
         .type = values::path(),
         .flags = "-o --output",
         .help = "Save the capture here.",
         .place = Page,
         .role = Role::Output},
        {.key = "force",
         .member = member(&Settings::isForced),
         .flags = "--force",
         .help = "Let the output replace any file, except an input.",
         .place = Nowhere,
         .role = Role::Force,
         .isOptionalInJson = true},
    };
}

QStringList commandAround(const QJsonObject& /*values*/, const QStringList& options)
{
    return QStringList{"kernel", jobKind} + options;
}

} // namespace

const SettingTable& settingTable()
{
    static const auto table = SettingTable::of<Settings>(jobKind, rows(), {.write = commandAround});
    return table;
}

QString unusedNameLike(const QString& path)
{
    const QFileInfo file(path);
    QString name = path;
    for (int number = 2; QFile::exists(name); ++number)
        name = file.dir().filePath(QString("%1-%2").arg(file.completeBaseName(), QString::number(number)) +
                                   kernel::captureSuffix);
    return name;
}

Settings Settings::fromJson(const QJsonObject& json)
{
    auto settings = settingTable().read<Settings>(json);
    if (settings.program.command.value(0).isEmpty())
        throw UsageError("Give the program to run.");
    if (settings.name.isEmpty())
        throw UsageError("Give some of the kernel's name, with --name.");
    if (settings.outputPath.isEmpty() || settings.outputPath == "-")
        throw UsageError("Give the file to save the capture in, with -o.");
    return settings;
}

} // namespace warpbench::capture
