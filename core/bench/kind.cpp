#include "core/bench/describe.h"
#include "core/bench/server/describe.h"
#include "core/bench/server/server.h"
#include "core/bench/settings.h"
#include "core/device/describe.h"
#include "registry.h"

namespace warpbench::bench {
namespace {

std::optional<int> exitCodeOf(const Run& run)
{
    if (Server::isIn(run))
        return exitCodeOfServer(run);
    if (!run.result["failed"].toArray().isEmpty())
        return 1;
    return run.result["did_not_run"].toArray().isEmpty() ? 0 : noGpuExitCode;
}

} // namespace

JobKind Registration::kind()
{
    JobKind kind{jobKind,
                 "Benchmarks",
                 "1,14 1,9 5,9; 5,14 5,5 9,5; 9,14 9,1 13,1 13,14 1,14",
                 settingTable,
                 [](const Run& run) { return Server::isIn(run) ? describeServer(run) : describe(run); },
                 [](const Run& run) {
                     return Server::isIn(run) ? digestServer(run, describeServer(run)) : digest(run);
                 },
                 anonymous};
    kind.exitCodeOf = exitCodeOf;
    return kind;
}

using namespace fields;

Filter publicOutcomes()
{
    const Filter series =
        object({{"name", prose()},
                {"peer", number()},
                {"link", object({{"path", shape(R"(NV\d+|[A-Z]{3,4}|PCIe|host)")}, {"peak_gbs", number()}})},
                {"points", object({{"x median samples clocks_mhz", number()}, {"throttle", prose()}})}});
    return object({{"name notes error did_not_run skipped", prose()},
                   {"other_processes", standIn("process")},
                   {"peer seconds pcie_generation pcie_width", number()},
                   {"series", series}});
}

Run anonymous(const Run& run, Anonymiser& anonymiser)
{
    if (Server::isIn(run))
        return anonymousServer(run, "Benchmarks", settingTable(), {}, anonymiser);
    const Filter score =
        object({{"name benchmark unit", prose()},
                {"median spread clock_mhz peak share_of_peak share_of_peak_at_clock reference", number()}});
    return publicRun(
        run, "Benchmarks",
        {{"settings", settingsOf(settingTable())},
         {"result", object({{"results", score}, {"failed did_not_run", prose()}})},
         {"bulk", object({{"gpu", device::publicProperties()}, {"benchmarks", publicOutcomes()}})}},
        anonymiser);
}

} // namespace warpbench::bench
