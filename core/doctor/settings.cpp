#include "core/doctor/settings.h"

namespace warpbench::doctor {
namespace {

bool hasLog(const QJsonObject& values)
{
    return values["log"] != "" || values["log_text"] != "";
}

QJsonValue looksAtMachine(const QJsonObject& values)
{
    return values["snapshot"] == "" && (!hasLog(values) || values["program"] != "");
}

Setting::Condition forThisMachine()
{
    return notGiven("snapshot", "is for this machine, not for a --snapshot");
}

/// A pasted log can only be piped in.
QStringList commandAround(const QJsonObject& values, const QStringList& options)
{
    return QStringList{jobKind} + options +
           (values["log_text"] == "" ? QStringList() : QStringList{"--log", "-"});
}

} // namespace

const SettingTable& settingTable()
{
    using enum Setting::Place;
    static const auto table = SettingTable::of<Settings>(
        jobKind,
        {

            {.key = "snapshot",
             .member = member(&Settings::snapshotPath),
             .type = values::path(),
             .flags = "--snapshot",
             .help = "Diagnose a snapshot from --save-snapshot instead of this machine.",
             .place = Page,
             .role = Setting::Role::Input},
            {.key = "program",
             .member = member(&Settings::programPath),
             .type = values::path(),
             .flags = "--program",
             .help = "Also look at a program, a library or a Python environment's folder.",
             .place = Page,
             .role = Setting::Role::Program,
             .conditions = {forThisMachine()}},
            {.key = "log",
             .member = member(&Settings::logPath),
             .type = values::path(),
             .flags = "--log",
             .help = "Diagnose a log or a bug report ('-' for standard input). This machine is not checked "
                     "unless --program is also given.",
             .place = Page,
             .role = Setting::Role::Input},
            {.key = "log_text",
             .member = member(&Settings::logText),
             .type = values::text("log"),
             .place = Page},
            {.key = "answer",
             .member = member(&Settings::answerPath),
             .type = values::path(),
             .flags = "--answer",
             .help = "The output of the command that the doctor asked for, to be read with the log.",
             .place = Page,
             .role = Setting::Role::Input,
             .conditions = {{hasLog, "needs the --log that raised the question"}},
             .isOptionalInJson = true},
            {.key = "answer_text",
             .member = member(&Settings::answerText),
             .type = values::text("log"),
             .place = Page,
             .isOptionalInJson = true},
            {.key = "inf",
             .member = member(&Settings::infPath),
             .type = values::path(),
             .flags = "--inf",
             .help = "Say whether this driver INF file lists the card.",
             .place = Page,
             .role = Setting::Role::Input,
             .conditions = {{hasLog, "needs the --log that dxdiag saved"}}},
            {.key = "machine",
             .member = member(&Settings::looksAtMachine),
             .place = Nowhere,
             .usual = looksAtMachine},
            {.key = "variables",
             .member = member(&Settings::variables),
             .type = values::variables(),
             .flags = "--env",
             .label = "Environment",
             .help = "Check as if this variable were set. It can be given several times.",
             .hint = "NAME=VALUE, to try a fix before you make it",
             .conditions = {forThisMachine()}},
            {.key = "timeout",
             .member = member(&Settings::limitSeconds),
             .type = values::wholeNumber(1, "seconds"),
             .flags = "--timeout",
             .label = "Time limit",
             .help = "Seconds to wait for the test launch and build."},
        },
        {.write = commandAround});
    return table;
}

} // namespace warpbench::doctor
