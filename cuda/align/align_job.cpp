#include "core/align/align_job.h"

#include "cuda/align/gpu_driver.h"
#include "cuda/genome/extend/gpu_extender.h"
#include "registry.h"

warpbench::Job warpbench::align::Registration::job()
{
    return [](const QJsonObject& settings, const JobContext& context) {
        const auto open = [](std::optional<int> index, std::uint64_t memoryCapBytes) {
            return gpu::makeGpuBackend(index, memoryCapBytes);
        };
        return runAlignment(Settings::fromJson(settings), {gpuDriver(), open}, context);
    };
}
