#include "core/device/describe.h"
#include "core/health/describe.h"
#include "core/health/settings.h"
#include "registry.h"

namespace warpbench::health {

JobKind Registration::kind()
{
    JobKind kind{jobKind, "Health", "0,8 4,8 6,2 9,14 11,8 15,8", settingTable, describe, digest, anonymous};
    kind.exitCodeOf = [](const Run& run) {
        return hasNotRun(run) ? std::optional(noGpuExitCode) : std::nullopt;
    };
    return kind;
}

Run anonymous(const Run& run, Anonymiser& anonymiser)
{
    using namespace fields;
    const Filter check = object({{"name kind", prose()},
                                 {"rounds checked_bytes wrong_words", number()},
                                 {"flipped_bits address", shape("0x[0-9a-f]{1,16}")}});
    const Filter result =
        object({{"verdict reason gpu_fault obstacle planted_in", prose()},
                {"tested_bytes stress_seconds new_uncorrected_errors out_of_spare_rows", number()},
                {"checks", check}});
    return publicRun(
        run, "Health test",
        {{"settings", settingsOf(settingTable())}, {"result", result}, {"bulk", device::publicSurvey()}},
        anonymiser);
}

} // namespace warpbench::health
