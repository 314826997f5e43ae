#include "cuda/driver/thread_per_item.h"
#include "cuda/genome/chain/link_kernels.h"

namespace warpbench::gpu {

using genome::Anchor;
using genome::LinkRules;

namespace {

constexpr uint32_t threads = LinkAnchorsArguments::blockThreads;

/// Leaves the sum of the counts before each tile, and after the last.
__device__ void sumCounts(const uint32_t* counts, uint32_t tileCount, uint32_t* starts)
{
    constexpr uint32_t tilesEach = genome::TileRun::maxTiles / threads;
    __shared__ uint32_t sums[threads]; // NOLINT(modernize-avoid-c-arrays)
    const uint32_t begin = smaller(tileCount, threadIdx.x * tilesEach);
    const uint32_t end = smaller(tileCount, begin + tilesEach);
    uint32_t sum = 0;
    for (uint32_t tile = begin; tile < end; ++tile)
        sum += counts[tile];
    sums[threadIdx.x] = sum;
    __syncthreads();

    sum = 0;
    for (uint32_t earlier = 0; begin < end && earlier < threadIdx.x; ++earlier)
        sum += sums[earlier];
    for (uint32_t tile = begin; tile < end; ++tile)
        starts[tile + 1] = sum += counts[tile];
    if (threadIdx.x == 0)
        starts[0] = 0;
    __syncthreads();
}

} // namespace

/// Anchors are linked one after another. Each thread keeps one of the last 256 in its registers, and offers
/// it.
extern "C" __global__ void __launch_bounds__(LinkAnchorsArguments::blockThreads)
    linkAnchors(LinkAnchorsArguments arguments)
{
    __shared__ Anchor waiting[threads];
    __shared__ uint32_t ranks[threads];
    __shared__ uint32_t starts[genome::TileRun::maxTiles + 1];
    __shared__ uint32_t firstPlace;

    const genome::TileRun run = arguments.runs[blockIdx.x];
    const uint32_t firstTile = run.firstTile - arguments.firstTile;
    const uint32_t tileCount = run.endTile - run.firstTile;
    sumCounts(arguments.counts + firstTile, tileCount, starts);
    const uint32_t end = starts[tileCount];
    if (threadIdx.x == 0) {
        firstPlace = atomicAdd(arguments.anchorCount, end);
        arguments.ranges[blockIdx.x] = {firstPlace, firstPlace + end};
    }

    Anchor own{};
    bool hasOwn = false;
    for (uint32_t first = 0; first < end; first += threads) {
        const uint32_t count = smaller(threads, end - first);
        if (const uint32_t index = first + threadIdx.x; index < end) {
            const uint32_t tile =
                partitionPoint(0, tileCount, [&](uint32_t one) { return starts[one + 1] <= index; });
            waiting[threadIdx.x] =
                arguments
                    .found[uint64_t{firstTile + tile} * genome::QueryTile::maxAnchors + index - starts[tile]];
        }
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
            arguments.anchors[firstPlace + first + threadIdx.x] = own;
        __syncthreads();
    }
}

} // namespace warpbench::gpu
