#include "cuda/genome/seed/index_kernels.h"

namespace warpbench::gpu {
namespace {

constexpr uint32_t noBucket = 0xffffffff;

/// A whole warp calls it. One lane counts each run of equal buckets, since a repeat's are very long.
__device__ void countInBucket(uint32_t* bucketSizes, uint32_t bucket)
{
    const bool beginsRun = __shfl_up_sync(allLanes, bucket, 1) != bucket || laneIndex() == 0;
    const uint32_t later = __ballot_sync(allLanes, static_cast<int>(beginsRun)) >> laneIndex() >> 1;
    if (beginsRun && bucket != noBucket)
        atomicAdd(&bucketSizes[bucket],
                  later != 0 ? static_cast<uint32_t>(__ffs(static_cast<int>(later))) : 32 - laneIndex());
}

} // namespace

/// A thread owns one entry of the suffix array, and so a warp owns one PrecededBlock of each letter.
extern "C" __global__ void __launch_bounds__(ThreadPerItem::blockThreads)
    tabulate(TabulateArguments arguments)
{
    const genome::TextView& text = arguments.text;
    const genome::IndexShape& shape = arguments.shape;
    const uint32_t entry = arguments.firstEntry + itemIndex();
    if (entry / 32 >= shape.blocksPerLetter)
        return;

    uint32_t previous = text.stop;
    uint32_t bucket = noBucket;
    if (entry < text.size) {
        const uint32_t suffix = arguments.suffixes[entry];
        previous = text.symbolBefore(suffix);
        bucket = shape.bucketOf(text.word(suffix), text);
    }
    countInBucket(arguments.bucketSizes, bucket);
    for (uint32_t letter = 0; letter < shape.letterCount; ++letter) {
        const uint32_t mask = __ballot_sync(allLanes, static_cast<int>(previous == letter));
        if (laneIndex() == 0) {
            const uint64_t block = uint64_t{letter} * shape.blocksPerLetter + entry / 32;
            arguments.preceded[block] = {mask, 0};
            arguments.precededCounts[block] = countOnes(mask);
        }
    }
}

/// A thread owns one PrecededBlock. The counts run on from letter to letter; only differences are used.
extern "C" __global__ void __launch_bounds__(ThreadPerItem::blockThreads)
    joinCounts(JoinCountsArguments arguments)
{
    if (const uint64_t block = uint64_t{blockIdx.x} * blockDim.x + threadIdx.x; block < arguments.count)
        arguments.preceded[block].before = arguments.countsBefore[block];
}

} // namespace warpbench::gpu
