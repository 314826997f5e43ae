#include "core/align/align_job.h"

#include "cuda/genome/extend/gpu_extender.h"
#include "registry.h"

namespace warpbench {
namespace {

align::GpuAccess gpuAccess()
{
    // Aligning uses one stream. Sparing the driver its other seven queues saves a tenth of a second.
    if (!qEnvironmentVariableIsSet("CUDA_DEVICE_MAX_CONNECTIONS"))
        qputenv("CUDA_DEVICE_MAX_CONNECTIONS", "1");
    return {[] { gpu::driver(); },
            [](std::optional<int> index, std::uint64_t memoryCapBytes) {
                return gpu::makeGpuBackend(index, memoryCapBytes);
            },
            gpu::Card::count};
}

} // namespace

Job align::Registration::job()
{
    return [](const QJsonObject& settings, const JobContext& context) {
        return runAlignment(Settings::fromJson(settings), gpuAccess(), context);
    };
}

} // namespace warpbench
