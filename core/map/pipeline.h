#pragma once

#include "core/align/device_selector.h"
#include "core/align/job_settings.h"
#include "core/map/mapper.h"
#include "core/map/result.h"

namespace warpbench::genome {
class ReadGroups;
} // namespace warpbench::genome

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

/// What a job does with its batches of queries.
class BatchHandler {
public:
    /// It is given the methods of the files so far. The batch is still there.
    using InTurn = std::function<void(const QList<FileMethod>&)>;

    BatchHandler() = default;
    virtual ~BatchHandler() = default;
    Q_DISABLE_COPY_MOVE(BatchHandler)

    /// Before any batch. It may drop the letters.
    virtual void begin(genome::Reference& reference) = 0;

    /// Called on many threads. What it returns is called on one, in the order of the input.
    virtual InTurn map(genome::QueryBatch& batch, const Mapper& mapper, const Method& method) = 0;
};

struct PipelineOptions {
    const align::JobSettings& job;
    QString preset;
    uint32_t secondaries = 0;
    bool keepsQualities = false; ///< And the tags of reads from BAM files.
    bool areAssemblies = false;  ///< Each file is one, so its names may be another's too.
    genome::AnnotationParser* referenceGenes = nullptr;
    genome::ReadGroups* readGroups = nullptr; ///< It has those of all query files before the first batch.
};

struct Mapped {
    Run run; ///< With its name, environment and inputs.
    QList<FileMethod> files;
    genome::DeviceInfo device;
    std::shared_ptr<genome::Reference> reference;

    align::Timing timing(const PhaseLog& log) const
    {
        return {device.isGpu, device.name, log.elapsedSeconds(), device.peakGpuBytes, log.phases()};
    }
};

/// Reading, packing, mapping and handling overlap, with bounded queues between them.
Mapped runPipeline(const PipelineOptions& options, BatchHandler& handler, const GpuAccess& gpu,
                   const JobContext& context, PhaseLog& log);

} // namespace warpbench::map
