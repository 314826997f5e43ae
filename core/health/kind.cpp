#include "core/bench/server/describe.h"
#include "core/bench/server/server.h"
#include "core/device/describe.h"
#include "core/health/describe.h"
#include "core/health/findings.h"
#include "core/health/server.h"
#include "registry.h"

namespace warpbench::health {
namespace {

using bench::Server;

std::optional<int> exitCodeOf(const Run& run)
{
    if (Server::isIn(run))
        return bench::exitCodeOfServer(run);
    const Answer answer = Findings::fromJson(run.result).answer();
    if (answer == Answer::DidNotRun)
        return noGpuExitCode;
    return answer == Answer::Failed ? 1 : 0;
}

} // namespace

JobKind Registration::kind()
{
    JobKind kind{jobKind,
                 "Health",
                 "0,8 4,8 6,2 9,14 11,8 15,8",
                 settingTable,
                 [](const Run& run) { return Server::isIn(run) ? describeServer(run) : describe(run); },
                 [](const Run& run) {
                     return Server::isIn(run) ? bench::digestServer(run, describeServer(run)) : digest(run);
                 },
                 anonymous};
    kind.exitCodeOf = exitCodeOf;
    return kind;
}

Run anonymous(const Run& run, Anonymiser& anonymiser)
{
    using namespace fields;
    const Filter check = object({{"name kind", prose()},
                                 {"rounds checked_bytes wrong_words", number()},
                                 {"flipped_bits address", shape("0x[0-9a-f]{1,16}")}});
    const Filter findings =
        object({{"gpu_fault obstacle planted_in", prose()},
                {"tested_bytes stress_seconds new_uncorrected_errors out_of_spare_rows xids gpus_left_out",
                 number()},
                {"checks", check}});
    if (Server::isIn(run))
        return bench::anonymousServer(
            run, "Health test", settingTable(),
            {{stressKey,
              object({{"gpu", number()}, {"findings", findings}, {"survey", device::publicSurvey()}})}},
            anonymiser);
    Run kept = publicRun(
        run, "Health test",
        {{"settings", settingsOf(settingTable())}, {"result", findings}, {"bulk", device::publicSurvey()}},
        anonymiser);
    kept.result = Findings::fromJson(kept.result).toJson(); // Its reason had the card's serial number.
    return kept;
}

} // namespace warpbench::health
