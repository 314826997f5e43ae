#pragma once

#include "core/align/index/matcher.h"
#include "core/align/settings.h"
#include "core/base/error.h"
#include "core/job/phase_log.h"

#include <memory>

namespace warpbench::align {

/// The way to a GPU, which `core` cannot reach by itself. Both functions throw an Error that says why not.
struct GpuAccess {
    /// Loads the driver without starting it, which is quick.
    std::function<void()> requireDriver;
    std::function<std::unique_ptr<Matcher>(std::optional<int> index, std::uint64_t memoryCapBytes)>
        openMatcher;
};

/// Decides between the GPU and the CPU. Only `auto` ever falls back, and then it says why.
class DeviceSelector {
public:
    DeviceSelector(const Settings& settings, const GpuAccess& gpu, const JobContext& context, PhaseLog& log)
        : m_settings(settings), m_gpu(gpu), m_context(context), m_log(log)
    {
    }

    /// Starts the GPU if it is wanted. That takes a while, so it happens while the reference is being read.
    void start(bool cpuWouldWin);

    /// A matcher that has indexed the reference.
    std::unique_ptr<Matcher> index(const Reference& reference);

private:
    void tryGpu(const std::function<void()>& step);

    const Settings& m_settings;
    const GpuAccess& m_gpu;
    const JobContext& m_context;
    PhaseLog& m_log;
    std::unique_ptr<Matcher> m_matcher;
};

/// Whether the CPU would finish a job of this size before a GPU had started and stopped.
bool cpuWouldWin(std::uint64_t referenceBases, std::uint64_t queryBases, Strands strands, int threads);

} // namespace warpbench::align
