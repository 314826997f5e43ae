#include "cuda/genome/seed/index_kernels.h"

namespace warpbench::gpu {
namespace {

/// The first of the sorted keys that agrees with the one at `item` above its lowest `shift` bits.
/// It gallops backwards, since most groups are small.
__device__ uint32_t firstOfGroup(const uint64_t* keys, uint32_t item, uint32_t shift)
{
    const uint64_t group = keys[item] >> shift;
    const auto isBefore = [&](uint32_t other) { return keys[other] >> shift != group; };
    uint64_t step = 1;
    for (; step <= item && !isBefore(static_cast<uint32_t>(item - step)); step *= 2)
        item -= static_cast<uint32_t>(step);
    return partitionPoint(step <= item ? static_cast<uint32_t>(item - step) + 1 : 0, item, isBefore);
}

} // namespace

/// A thread owns one suffix.
extern "C" __global__ void __launch_bounds__(ThreadPerItem::blockThreads)
    makeFirstKeys(FirstKeysArguments arguments)
{
    if (const uint32_t suffix = itemIndex(); suffix < arguments.text.size) {
        arguments.pairs.keys[suffix] = arguments.text.sortKey(suffix);
        arguments.pairs.values[suffix] = suffix;
    }
}

/// A thread owns one sorted pair. A suffix's rank is the first entry that its group will fill in the suffix
/// array, so one that is alone in its group is done.
extern "C" __global__ void __launch_bounds__(ThreadPerItem::blockThreads) regroup(RegroupArguments arguments)
{
    const uint32_t item = itemIndex();
    if (item >= arguments.count)
        return;
    const uint64_t* keys = arguments.sorted.keys;
    const uint64_t key = keys[item];
    const uint32_t suffix = arguments.sorted.values[item];

    // Suffixes that agree up to a stop stay in the order of their positions, which the first sort keeps.
    const bool isFirstRound = arguments.rankBits == 0;
    const bool hasStop = isFirstRound && arguments.text.keyHasStop(key);
    const uint32_t first = hasStop ? item : firstOfGroup(keys, item, 0);
    const bool isTied = !hasStop && (first < item || (item + 1 < arguments.count && keys[item + 1] == key));

    const uint32_t oldRank = isFirstRound ? 0 : static_cast<uint32_t>(key >> arguments.rankBits);
    const uint32_t rank =
        oldRank + first - (isFirstRound ? 0 : firstOfGroup(keys, first, arguments.rankBits));
    if (isFirstRound || rank != oldRank)
        arguments.ranks[suffix] = rank;
    if (isTied) {
        const uint32_t place = atomicAdd(arguments.tiedCount, 1);
        arguments.tied.keys[place] = rank;
        arguments.tied.values[place] = suffix;
    } else {
        arguments.suffixes[rank] = suffix;
    }
}

/// A thread owns one tied suffix.
extern "C" __global__ void __launch_bounds__(ThreadPerItem::blockThreads)
    makeNextKeys(NextKeysArguments arguments)
{
    if (const uint32_t item = itemIndex(); item < arguments.count) {
        uint64_t& key = arguments.pairs.keys[item];
        key = key << arguments.rankBits | arguments.laterRanks[arguments.pairs.values[item]];
    }
}

/// A thread owns one entry of the suffix array, and so a warp owns one PrecededBlock of each letter.
extern "C" __global__ void __launch_bounds__(ThreadPerItem::blockThreads)
    tabulate(TabulateArguments arguments)
{
    const genome::TextView& text = arguments.text;
    const genome::IndexShape& shape = arguments.shape;
    const uint32_t entry = itemIndex();
    if (entry / 32 >= shape.blocksPerLetter)
        return;

    uint32_t previous = text.stop;
    if (entry < text.size) {
        const uint32_t suffix = arguments.suffixes[entry];
        previous = text.symbolBefore(suffix);
        atomicAdd(&arguments.bucketSizes[shape.bucketOf(text.word(suffix), text)], 1);
    }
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
