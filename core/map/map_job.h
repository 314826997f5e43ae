#pragma once

#include "core/align/device_selector.h"
#include "core/job/job_profile.h"
#include "core/map/mapper.h"
#include "core/map/settings.h"

namespace warpbench::map {

struct Device {
    Backend backend;
    std::function<genome::DeviceInfo()> info;
};

struct GpuAccess : align::GpuDriver {
    /// `onCpu` takes the searches whose index the GPU has no room for.
    std::function<Device(std::optional<int> index, std::uint64_t memoryCapBytes,
                         std::shared_ptr<genome::AnchorFinder> onCpu, const JobContext&)>
        open;
};

Run runMapping(const Settings& settings, const GpuAccess& gpu, const JobContext& context);

/// Reading, packing, mapping and writing overlap, with bounded queues between them. `write` may be empty, and
/// is given whole lines.
Run runPipeline(const Settings& settings, const std::function<void(std::string_view)>& write,
                const GpuAccess& gpu, const JobContext& context);

/// Makes a run of a PAF or delta file.
Run importAlignments(const QString& path, const JobContext& context);

/// By its first bytes.
bool isImportable(const QString& path);

void completeProfile(JobProfile& profile, const QJsonObject& json);

/// Writes the output, and makes the run, that one job would have made of all the files.
std::optional<Run> join(const PartialResults& shares, const JobContext& context);

} // namespace warpbench::map
