#include "core/device/anonymous.h"

#include "core/device/properties.h"
#include "core/device/reading.h"
#include "core/device/settings.h"

namespace warpbench::device {

using namespace fields;

Filter publicProperties()
{
    QStringList numbers{"index"};
    for (const Property& property : knownProperties()) {
        if (property.format != "text")
            numbers << property.key;
    }
    return object(
        {{numbers.join(' '), number()},
         {"name architecture pci_address sparse_operation_mode problem", prose()},
         {"compute_capability driver_version driver_cuda_version kernels_cuda nvml_version vbios_version "
          "gsp_firmware_version inforom_image_version inforom_oem_version inforom_ecc_version "
          "inforom_power_version board_part_number gpu_part_number gpu_fru_part_number",
          version()},
         {"uuid serial_number pdi", blank()}});
}

Filter publicSurvey()
{
    const Filter process = object({{"pid memory_bytes", number()}, {"name", file()}, {"type", prose()}});
    return object({{"devices", publicProperties()},
                   {"notices", notices()},
                   {"readings",
                    object({{"gpu " + QStringList(metricKeys.begin(), metricKeys.end()).join(' '), number()},
                            {"time", shape(R"([\d-]{10}T[\d:.]{8,12}Z)")},
                            {"throttle", prose()},
                            {"processes", process}})}});
}

Run anonymous(const Run& run, Anonymiser& anonymiser)
{
    return publicRun(run, "GPUs",
                     {{"settings", settingsOf(settingTable())},
                      {"result", object({{"devices", publicProperties()}, {"readings", number()}})},
                      {"bulk", publicSurvey()}},
                     anonymiser);
}

} // namespace warpbench::device
