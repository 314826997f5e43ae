#include "core/bench/describe.h"
#include "core/bench/settings.h"
#include "core/device/describe.h"
#include "registry.h"

namespace warpbench::bench {

JobKind Registration::kind()
{
    return {jobKind,      "Benchmarks", "1,14 1,9 5,9; 5,14 5,5 9,5; 9,14 9,1 13,1 13,14 1,14",
            settingTable, describe,     digest,
            anonymous};
}

Run anonymous(const Run& run, Anonymiser& anonymiser)
{
    using namespace fields;
    const Filter score =
        object({{"name benchmark unit", prose()},
                {"median spread clock_mhz peak share_of_peak share_of_peak_at_clock reference", number()}});
    const Filter series =
        object({{"name", prose()},
                {"peer", number()},
                {"points", object({{"x median samples clocks_mhz", number()}, {"throttle", prose()}})}});
    const Filter benchmark = object({{"name notes error skipped", prose()},
                                     {"other_processes", standIn("process")},
                                     {"seconds pcie_generation pcie_width", number()},
                                     {"series", series}});
    return publicRun(run, "Benchmarks",
                     {{"settings", settingsOf(settingTable())},
                      {"result", object({{"results", score}, {"failed", prose()}})},
                      {"bulk", object({{"gpu", device::publicProperties()}, {"benchmarks", benchmark}})}},
                     anonymiser);
}

} // namespace warpbench::bench
