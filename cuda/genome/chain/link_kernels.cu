#include "cuda/driver/thread_per_item.h"
#include "cuda/genome/chain/link_kernels.h"

namespace warpbench::gpu {

using genome::Anchor;
using genome::LinkRules;

/// Anchors are linked one after another. Each thread keeps one of the last 256 in its registers, and offers
/// it.
extern "C" __global__ void __launch_bounds__(LinkAnchorsArguments::blockThreads)
    linkAnchors(LinkAnchorsArguments arguments)
{
    constexpr uint32_t threads = LinkAnchorsArguments::blockThreads;
    __shared__ Anchor waiting[threads];
    __shared__ uint32_t ranks[threads];

    const genome::TileRun run = arguments.runs[blockIdx.x];
    const uint32_t begin = arguments.tileStarts[run.firstTile - arguments.firstTile];
    const uint32_t end = arguments.tileStarts[run.endTile - arguments.firstTile];
    if (threadIdx.x == 0)
        arguments.runEnds[blockIdx.x] = end;

    Anchor own{};
    bool hasOwn = false;
    for (uint32_t first = begin; first < end; first += threads) {
        const uint32_t count = smaller(threads, end - first);
        if (threadIdx.x < count)
            waiting[threadIdx.x] = arguments.anchors[first + threadIdx.x];
        ranks[threadIdx.x] = 0;
        __syncthreads();
        for (uint32_t index = 0; index < count; ++index) {
            const uint32_t link = (index - threadIdx.x - 1) % threads + 1;
            const uint32_t rank = warpMaximum(hasOwn ? arguments.rules.rankOf(own, waiting[index], link) : 0);
            if (laneIndex() == 0 && rank > 0)
                atomicMax(&ranks[index], rank);
            __syncthreads();
            if (threadIdx.x == index) {
                own = waiting[index];
                LinkRules::applyRank(own, ranks[index]);
                hasOwn = true;
            }
        }
        if (threadIdx.x < count)
            arguments.anchors[first + threadIdx.x] = own;
        __syncthreads();
    }
}

} // namespace warpbench::gpu
