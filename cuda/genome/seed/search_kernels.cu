#include "cuda/genome/seed/search_kernels.h"

namespace warpbench::gpu {
namespace {

using genome::SearchView;

constexpr uint32_t blockThreads = ThreadPerItem::blockThreads;

/// How many words one thread compares in a row before it asks its block for help.
constexpr uint32_t threadWordBudget = 256;

/// The least of the block's values, for every thread.
__device__ uint32_t blockMinimum(uint32_t value)
{
    __shared__ uint32_t minimum;
    __syncthreads();
    if (threadIdx.x == 0)
        minimum = genome::unlimited;
    __syncthreads();
    if (value != genome::unlimited)
        atomicMin(&minimum, value);
    __syncthreads();
    return minimum;
}

/// A WordComparer for a whole block: every thread calls it with the same arguments and gets the same answer.
struct BlockComparer {
    __device__ static uint32_t matchLength(const SearchView& view, uint32_t reference, uint32_t query,
                                           uint32_t length, uint32_t limit)
    {
        constexpr uint32_t threadWords = 4;
        const uint32_t perWord = view.query.symbolsPerWord();
        // Both texts end in a stop, so no thread need look beyond the nearer end.
        const uint32_t last = smaller(view.index.text.size - reference, view.query.size - query) - 1;
        for (uint32_t round = 0; length < limit; ++round) {
            uint32_t mismatch = genome::unlimited;
            for (uint32_t word = 0; word < threadWords; ++word) {
                const uint32_t offset = smaller(length + (word * blockThreads + threadIdx.x) * perWord, last);
                const uint64_t difference =
                    view.index.text.word(reference + offset) ^ view.query.word(query + offset);
                const uint32_t found = offset + (leadingZeros(difference) >> view.query.symbolShift);
                mismatch = smaller(mismatch, difference != 0 ? found : genome::unlimited);
            }
            if (__syncthreads_or(static_cast<int>(mismatch != genome::unlimited)) != 0)
                return smaller(limit, blockMinimum(mismatch));
            length += threadWords * blockThreads * perWord;
            if (genome::isTimeToSkip(genome::firstSkipStep + round))
                length += view.periodicSkip(reference, query, length);
        }
        return limit;
    }
};

/// Calls `work(thread)` on the whole block for each thread that needs help.
template <typename Work>
__device__ void helpThreads(bool needsHelp, const Work& work)
{
    while (__syncthreads_or(static_cast<int>(needsHelp)) != 0) {
        const uint32_t thread = blockMinimum(needsHelp ? threadIdx.x : genome::unlimited);
        work(thread);
        needsHelp = needsHelp && thread != threadIdx.x;
    }
}

} // namespace

/// A thread owns one query position. Its block takes over if that lies in a very long repeat.
extern "C" __global__ void __launch_bounds__(blockThreads) findSeeds(FindSeedsArguments arguments)
{
    const uint32_t item = itemIndex();
    const uint32_t position = arguments.firstPosition + item;
    const bool isInside = item < arguments.positionCount;

    genome::WordComparer comparer(threadWordBudget);
    const uint32_t* bucket = isInside ? genome::findBucket(arguments.view, position) : nullptr;
    const genome::Range range = genome::bucketRange(bucket);
    const uint32_t empty = __ballot_sync(allLanes, static_cast<int>(bucket != nullptr && range.size() == 0));
    genome::Seed seed = range.size() > 0 && genome::mayStartMatch(arguments.view, empty >> laneIndex())
                            ? genome::SeedFinder(arguments.view, position, comparer).find(range)
                            : genome::Seed{};
    helpThreads(comparer.gaveUp(), [&](uint32_t thread) {
        BlockComparer block;
        const uint32_t theirs = position - threadIdx.x + thread;
        const genome::Seed found = genome::SeedFinder(arguments.view, theirs, block)
                                       .find(genome::bucketRange(genome::findBucket(arguments.view, theirs)));
        if (thread == threadIdx.x)
            seed = found;
    });

    if (isInside)
        arguments.counts[item] = seed.count;
    if (seed.count > 0)
        arguments.ranges[item] = seed.range;
}

/// A thread owns one match, so the work is even however the matches crowd into a few seeds. Its block takes
/// over if the match is very long.
extern "C" __global__ void __launch_bounds__(blockThreads) expandSeeds(ExpandSeedsArguments arguments)
{
    const uint32_t item = itemIndex();
    const bool isInside = item < arguments.matchCount;

    genome::WordComparer comparer(threadWordBudget);
    genome::RawMatch match{};
    if (isInside) {
        const uint64_t number = arguments.firstMatch + item;
        const uint64_t* before = arguments.matchesBefore;
        const uint32_t seed = partitionPoint(1, arguments.positionCount,
                                             [&](uint32_t other) { return before[other] <= number; }) -
                              1;
        match = genome::matchOfSeed(arguments.view, arguments.firstPosition + seed, arguments.ranges[seed],
                                    static_cast<uint32_t>(number - before[seed]));
        match.length = genome::fullLength(arguments.view, match, comparer);
    }
    helpThreads(comparer.gaveUp(), [&](uint32_t thread) {
        __shared__ genome::RawMatch begun;
        if (thread == threadIdx.x)
            begun = match;
        __syncthreads();
        BlockComparer block;
        const uint32_t length = genome::fullLength(arguments.view, begun, block);
        if (thread == threadIdx.x)
            match.length = length;
    });

    if (isInside)
        arguments.matches[item] = match;
}

} // namespace warpbench::gpu
