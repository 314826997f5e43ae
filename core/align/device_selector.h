#pragma once

#include "core/align/settings.h"
#include "core/genome/extend/backend.h"

namespace warpbench::align {

/// The way to a GPU, which `core` cannot reach by itself. Its functions throw an Error that says why not.
struct GpuDriver {
    /// Loads the driver without starting it, which is quick.
    std::function<void()> require;
    std::function<int()> countGpus;
};

struct GpuAccess : GpuDriver {
    std::function<genome::Backend(std::optional<int> index, std::uint64_t memoryCapBytes)> open;
};

/// Returns whether `step` worked. Only `auto` ever falls back to the CPU, and then it says why.
bool tryGpu(const DeviceChoice& device, const JobContext& context, const std::function<void()>& step);

/// Calls `open` if a GPU is wanted. That takes a while, so it happens while the reference is being read.
void startGpu(const DeviceChoice& device, bool cpuWouldWin, const GpuDriver& driver,
              const JobContext& context, PhaseLog& log, const std::function<void()>& open);

/// The first device stands for all, under their joined names.
genome::DeviceInfo joined(const std::vector<genome::DeviceInfo>& devices);

/// Gives an alignment its GPU, or else the CPU.
class DeviceSelector {
public:
    DeviceSelector(const DeviceChoice& device, const Settings& settings, const GpuAccess& gpu,
                   const JobContext& context, PhaseLog& log)
        : m_device(device), m_settings(settings), m_gpu(gpu), m_context(context), m_log(log)
    {
    }

    void start(bool cpuWouldWin);

    /// A search that has built its first index.
    std::unique_ptr<genome::ReferenceSearch> index(const genome::Reference& reference);

    /// For the device of that search.
    const genome::Extender& extender() const { return m_backend.extend; }

private:
    DeviceChoice m_device;
    const Settings& m_settings;
    const GpuAccess& m_gpu;
    const JobContext& m_context;
    PhaseLog& m_log;
    genome::Backend m_backend;
};

/// The devices that share a job's queries.
QList<DeviceChoice> devicesFor(const DeviceChoice& device, const QString& gpus, const GpuDriver& gpu);

/// Whether the CPU would finish a job of this size before a GPU had started and stopped.
bool cpuWouldWin(std::uint64_t referenceBases, std::uint64_t queryBases, genome::Strands strands,
                 int threads);

} // namespace warpbench::align
