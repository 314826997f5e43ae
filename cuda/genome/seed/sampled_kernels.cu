#include "cuda/genome/seed/sampled_kernels.h"

namespace warpbench::gpu {

using genome::QueryTile;

struct Warp {
    static constexpr uint32_t size = SearchTilesArguments::blockThreads;

    template <typename Task>
    __device__ static void forEach(uint32_t count, Task task)
    {
        __syncwarp();
        for (uint32_t index = threadIdx.x; index < count; index += size)
            task(index);
        __syncwarp();
    }

    __device__ static void setBits(uint32_t& word, uint32_t bits) { atomicOr(&word, bits); }
};

/// A thread owns a short stretch of the text.
extern "C" __global__ void __launch_bounds__(ThreadPerItem::blockThreads)
    placeSeeds(PlaceSeedsArguments arguments)
{
    const genome::SampledIndexView& index = arguments.index;
    const uint32_t offset = itemIndex() * PlaceSeedsArguments::threadPositions;
    if (offset >= arguments.end - arguments.begin)
        return;
    const uint32_t begin = arguments.begin + offset;
    const uint32_t end =
        smaller(arguments.textSize, begin + PlaceSeedsArguments::threadPositions + index.shape.span - 1);
    genome::forEachSeed(index.text, begin, end, index.shape, [&](uint32_t position, uint64_t hash) {
        uint32_t* number = index.starts + index.bucketOf(hash) + 1;
        if (index.positions)
            index.positions[atomicAdd(number, 1)] = position;
        else
            atomicAdd(number, 1);
    });
}

extern "C" __global__ void __launch_bounds__(ThreadPerItem::blockThreads)
    sortBuckets(SortBucketsArguments arguments)
{
    if (itemIndex() < arguments.index.bucketCount)
        arguments.index.sortBucket(itemIndex());
}

extern "C" __global__ void __launch_bounds__(SearchTilesArguments::blockThreads)
    searchTiles(SearchTilesArguments arguments)
{
    __shared__ genome::TileMemory memory;
    const uint32_t tile = blockIdx.x;
    genome::TileSearch<Warp>(arguments.index, arguments.rules, arguments.query, arguments.tiles[tile], memory)
        .run();
    if (threadIdx.x < memory.count)
        arguments.found[uint64_t{tile} * QueryTile::maxAnchors + threadIdx.x] = memory.anchors[threadIdx.x];
    if (threadIdx.x == 0)
        arguments.counts[tile] = memory.count;
}

} // namespace warpbench::gpu
