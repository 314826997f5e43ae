#include "core/health/settings.h"

namespace warpbench::health {

const SettingTable& settingTable()
{
    using enum Setting::Place;
    static const auto table = SettingTable::of<Settings>(
        jobKind,
        {

            gpuSetting(gpuIndexMember(&Settings::gpuIndex), "The first usable GPU", Page),
            testedGpusSetting(member(&Settings::gpus)),
            {.key = "duration",
             .member = member(&Settings::durationSeconds),
             .type = values::time(1, 7 * 24 * 3600, "a time from one second to a week, such as 90s or 2h")
                         .offering({{"10", "10 seconds"},
                                    {"60", "1 minute"},
                                    {"600", "10 minutes"},
                                    {"3600", "1 hour"},
                                    {"28800", "8 hours"}}),
             .flags = "--duration",
             .label = "Duration",
             .help = "How long to test, such as 90s or 2h.",
             .hint = "Poor cooling can take ten minutes to show",
             .place = Main,
             .isAlwaysWritten = true},
            {.key = "planted_fault",
             .member = member(&Settings::plantedFault),
             .type = values::oneOf(
                 {{"none", "None"}, {"memory", "One bit in memory"}, {"compute", "One bit in arithmetic"}},
                 "where"),
             .flags = "--plant-fault",
             .label = "Planted fault",
             .help =
                 "Flip one bit on purpose, to show that the test detects it. The place is memory or compute.",
             .hint = "Flips a bit on purpose, to show that the test would catch it",
             .place = Main},
            timeoutSetting(member(&Settings::timeoutSeconds)),
        });
    return table;
}

Settings Settings::fromJson(const QJsonObject& json)
{
    auto settings = settingTable().read<Settings>(json);
    requireOneChoiceOfGpus({DeviceChoice::Kind::Gpu, settings.gpuIndex}, settings.gpus);
    return settings;
}

} // namespace warpbench::health
