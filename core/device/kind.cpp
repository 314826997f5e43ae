#include "core/base/saturated.h"
#include "core/device/anonymous.h"
#include "core/device/describe.h"
#include "core/device/digest.h"
#include "core/device/settings.h"
#include "registry.h"

namespace warpbench::device {
namespace {

void completeProfile(JobProfile& profile, const QJsonObject& settings)
{
    profile.isAboutMachine = true;
    profile.runsUntilFinished = profile.keepsRunWhenStopped = Settings::fromJson(settings).watches;
}

/// A watch that was stopped by hand is repeated for as long as it went on.
Repetition repetitionOf(const Run& run)
{
    Settings settings = Settings::fromJson(run.request.settings);
    if (settings.watches &&
        (settings.durationSeconds <= 0 || settings.durationSeconds > run.seconds + settings.intervalSeconds))
        settings.durationSeconds = std::clamp(rounded(run.seconds), 1, 1'000'000'000);
    return {{jobKind, settings.toJson()}};
}

} // namespace

JobKind Registration::kind()
{
    return {jobKind,
            "3,3 12,3 12,12 3,12 3,3; 6,0 6,3; 9,0 9,3; 6,12 6,15; 9,12 9,15; 0,6 3,6; 0,9 3,9; 12,6 15,6; "
            "12,9 15,9",
            settingTable,
            describe,
            digest,
            anonymous,
            completeProfile,
            repetitionOf};
}

} // namespace warpbench::device
