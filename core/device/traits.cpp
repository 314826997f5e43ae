#include "core/device/traits.h"

#include "core/device/properties.h"

namespace warpbench::device {

QList<Trait> machineTraits(const Run& run, const Device& device)
{
    QList<Trait> traits = warpbench::machineTraits(run);
    for (const char* key :
         {"memory_bytes", "multiprocessors", "clock_rate_khz", "application_graphics_clock_mhz",
          "memory_clock_rate_khz", "power_limit_watts", "pcie_generation_max", "pcie_width_max",
          "ecc_enabled", "mig_mode", "display_active", "vbios_version", "uuid"}) {
        const Property& property = *std::ranges::find(knownProperties(), key, &Property::key);
        if (const QString text = textOf(property, device); device.properties.contains(key) && !text.isEmpty())
            traits << Trait{Trait::machine, property.label, text, device.number(key)};
    }
    return traits;
}

} // namespace warpbench::device
