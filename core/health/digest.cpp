
#include "core/base/units.h"
#include "core/device/describe.h"
#include "core/health/describe.h"
#include "core/health/findings.h"
#include "core/health/settings.h"

namespace warpbench::health {

Digest digest(const Run& run)
{
    const Settings settings = Settings::fromJson(run.request.settings);
    const Findings findings = Findings::fromJson(run.result);
    Digest digest;
    Description& description = digest.description = describe(run);
    description.sections.clear();
    digest.method = description.topics.isEmpty() ? "The test did not start."
                                                 : std::exchange(description.topics.front().explanation, {});
    digest.traits = device::machineTraits(run, device::Survey::fromJson(run.bulk).devices.value(0));
    digest.traits << Trait{Trait::settings, "Duration", formatSeconds(settings.durationSeconds),
                           settings.durationSeconds};
    if (settings.plantedFault != PlantedFault::None)
        digest.traits << Trait{Trait::settings, "Planted fault",
                               settings.toJson()["planted_fault"].toString()};
    digest.traits << Trait{Trait::result, "Memory tested",
                           formatBytes(static_cast<std::uint64_t>(findings.testedBytes)),
                           static_cast<double>(findings.testedBytes)};
    for (const Check& check : findings.checks)
        digest.traits << Trait{Trait::result, "Wrong words in " + check.name, formatCount(check.wrongWords),
                               static_cast<double>(check.wrongWords)};
    return digest;
}

} // namespace warpbench::health
