#include "core/device/settings.h"

#include "core/job/common_settings.h"

namespace warpbench::device {
namespace {

/// A saved run holds every property.
QStringList commandAround(const QJsonObject& values, const QStringList& options)
{
    return QStringList{jobKind} + options + QStringList(values["watch"].toBool() ? 0 : 1, "--all");
}

} // namespace

const SettingTable& settingTable()
{
    using enum Setting::Place;
    static const auto table = SettingTable::of<Settings>(
        jobKind,
        {

            gpuSetting(gpuIndexMember(&Settings::gpuIndex), "All GPUs", Main),
            {.key = "watch",
             .member = member(&Settings::watches),
             .flags = "--watch",
             .label = "Watch",
             .help = "Log readings as CSV, or with --json as JSON lines, until Ctrl+C.",
             .place = Page},
            {.key = "interval",
             .member = member(&Settings::intervalSeconds),
             .type = values::time(0.05, 3600, "a time from 0.05 seconds to an hour")
                         .offering({{"0.1", "A tenth of a second"},
                                    {"1", "1 second"},
                                    {"10", "10 seconds"},
                                    {"60", "1 minute"}}),
             .flags = "--interval",
             .label = "Interval",
             .help = "The time between readings.",
             .place = Main,
             .conditions = {given("watch", "needs --watch")},
             .isAlwaysWritten = true},
            {.key = "duration",
             .member = member(&Settings::durationSeconds),
             .type = values::time(0.001, 1e9, "a time such as 30s, 5m or 1h")
                         .offering({{"60", "1 minute"}, {"600", "10 minutes"}, {"3600", "1 hour"}}),
             .flags = "--duration",
             .label = "Duration",
             .help = "Stop watching after a time such as 90s or 2h.",
             .place = Main,
             .conditions = {given("watch", "needs --watch")},
             .usualInWindow = [](const QJsonObject& /*values*/) { return 60; },
             .noValue = "Until stopped"},
        },
        {.write = commandAround});
    return table;
}

} // namespace warpbench::device
