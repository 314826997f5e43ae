#include "core/base/saturated.h"
#include "core/device/describe.h"
#include "core/device/properties.h"
#include "core/device/reading.h"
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
            "GPUs",
            "3,3 12,3 12,12 3,12 3,3; 6,0 6,3; 9,0 9,3; 6,12 6,15; 9,12 9,15; 0,6 3,6; 0,9 3,9; 12,6 15,6; "
            "12,9 15,9",
            settingTable,
            describe,
            digest,
            anonymous,
            completeProfile,
            repetitionOf};
}

using namespace fields;

Filter publicProperties()
{
    QStringList numbers{"index"};
    for (const Property& property : knownProperties()) {
        if (!QStringList{"text", "nvlinks", "paths"}.contains(property.format) &&
            property.key != "tensor_types")
            numbers << property.key;
    }
    return object(
        {{numbers.join(' '), number()},
         {"name architecture pci_address sparse_operation_mode problem", prose()},
         {"tensor_types", shape("[A-Z]{2,3}\\d{1,2}")},
         {"nvlinks", object({{"link up errors", number()}, {"remote", shape("switch|[0-9a-fA-F:.]{12}")}})},
         {"pcie_paths", object({{"gpu", number()}, {"path", shape("[A-Z]{3,4}")}})},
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
                   {"unresponsive", prose()},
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
