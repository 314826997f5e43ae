#include "core/map/map_job.h"

#include "core/genome/extend/piece_queue.h"
#include "cuda/align/gpu_driver.h"
#include "cuda/genome/chain/gpu_anchor_finder.h"
#include "cuda/genome/extend/gpu_piece_aligner.h"
#include "cuda/genome/seed/gpu_matcher.h"
#include "cuda/map/gpu_access.h"
#include "registry.h"

namespace warpbench::map {
namespace {

Device openGpu(std::optional<int> index, std::uint64_t memoryCapBytes,
               std::shared_ptr<genome::AnchorFinder> onCpu, const JobContext& context)
{
    const auto gpu = std::make_shared<gpu::SharedGpu>(index, memoryCapBytes);
    const auto onFallback = [&context] {
        context.notify({false, "An index of the reference does not fit the GPU, so the CPU searches it. That "
                               "takes longer, and gives the same result."});
    };
    return {{gpu::makeGpuAnchorFinder(gpu, std::move(onCpu), onFallback),
             genome::withLongPiecesOnCpu(gpu::makeGpuPieceAligner(gpu))},
            [gpu] { return gpu::deviceInfoOf(gpu->gpu()); }};
}

} // namespace

GpuAccess gpuAccess()
{
    return {align::gpuDriver(), openGpu};
}

Job Registration::job()
{
    return [](const QJsonObject& settings, const JobContext& context) {
        return runMapping(Settings::fromJson(settings), gpuAccess(), context);
    };
}

} // namespace warpbench::map
