#include "cuda/align/search_kernels.h"

namespace warpbench::gpu {
namespace {

using align::SearchView;

/// How many words one thread compares in a row before it asks its warp for help.
constexpr uint32_t threadWordBudget = 128;

/// A WordComparer for a whole warp: every lane calls it with the same arguments and gets the same answer.
struct WarpComparer {
    __device__ static uint32_t matchLength(const SearchView& view, uint32_t reference, uint32_t query, uint32_t length,
                                           uint32_t limit)
    {
        constexpr uint32_t laneWords = 4;
        const uint32_t perWord = view.query.symbolsPerWord();
        // Both texts end in a stop, so lanes need not look beyond the nearer end.
        const uint32_t readable = smaller(view.index.text.size - reference, view.query.size - query);
        while (length < limit) {
            uint32_t mismatch = align::unlimited;
            for (uint32_t word = 0; word < laneWords; ++word) {
                const uint32_t offset = smaller(length + (word * 32 + laneIndex()) * perWord, readable - 1);
                const uint64_t difference = view.index.text.word(reference + offset) ^ view.query.word(query + offset);
                if (difference != 0)
                    mismatch = smaller(mismatch, offset + (leadingZeros(difference) >> view.query.symbolShift));
            }
            if (__any_sync(allLanes, mismatch != align::unlimited)) {
                for (int step = 16; step > 0; step /= 2)
                    mismatch = smaller(mismatch, __shfl_xor_sync(allLanes, mismatch, step));
                return smaller(limit, mismatch);
            }
            length += laneWords * 32 * perWord;
            length += view.periodicSkip(reference, query, length);
        }
        return limit;
    }
};

/// Calls `work(lane)` on the whole warp for each lane that needs help.
template <typename Work>
__device__ void helpLanes(bool needsHelp, const Work& work)
{
    for (uint32_t lanes = __ballot_sync(allLanes, needsHelp); lanes != 0; lanes &= lanes - 1)
        work(static_cast<uint32_t>(__ffs(static_cast<int>(lanes)) - 1));
}

template <typename Comparer>
__device__ align::Seed findSeed(const SearchView& view, uint32_t position, Comparer& comparer)
{
    return align::SeedFinder<Comparer>(view, position, comparer).find(align::bucketRange(align::findBucket(view, position)));
}

} // namespace

/// A thread owns one query position. Its warp takes over if that lies in a very long repeat.
extern "C" __global__ void __launch_bounds__(ThreadPerItem::blockThreads) findSeeds(FindSeedsArguments arguments)
{
    const uint32_t item = itemIndex();
    const uint32_t position = arguments.firstPosition + item;
    const bool isInside = item < arguments.positionCount;

    align::WordComparer comparer(threadWordBudget);
    align::Seed seed = isInside ? findSeed(arguments.view, position, comparer) : align::Seed{};
    helpLanes(comparer.gaveUp(), [&](uint32_t lane) {
        WarpComparer warp;
        const align::Seed found = findSeed(arguments.view, position - laneIndex() + lane, warp);
        if (lane == laneIndex())
            seed = found;
    });

    if (isInside)
        arguments.counts[item] = seed.count;
    if (seed.count > 0)
        arguments.ranges[item] = seed.range;
}

/// A thread owns one match, so the work is even however the matches crowd into a few seeds. Its warp takes
/// over if the match is very long.
extern "C" __global__ void __launch_bounds__(ThreadPerItem::blockThreads) expandSeeds(ExpandSeedsArguments arguments)
{
    const uint32_t item = itemIndex();
    const bool isInside = item < arguments.matchCount;

    align::WordComparer comparer(threadWordBudget);
    align::RawMatch match{};
    if (isInside) {
        const uint64_t number = arguments.firstMatch + item;
        const uint64_t* before = arguments.matchesBefore;
        const uint32_t seed =
            partitionPoint(1, arguments.positionCount, [&](uint32_t other) { return before[other] <= number; }) - 1;
        match = align::matchOfSeed(arguments.view, arguments.firstPosition + seed, arguments.ranges[seed],
                                   static_cast<uint32_t>(number - before[seed]));
        match.length = align::fullLength(arguments.view, match, comparer);
    }
    helpLanes(comparer.gaveUp(), [&](uint32_t lane) {
        const auto ofLane = [lane](uint32_t value) { return __shfl_sync(allLanes, value, static_cast<int>(lane)); };
        WarpComparer warp;
        const align::RawMatch begun{ofLane(match.reference), ofLane(match.query), ofLane(match.length)};
        const uint32_t length = align::fullLength(arguments.view, begun, warp);
        if (lane == laneIndex())
            match.length = length;
    });

    if (isInside)
        arguments.matches[item] = match;
}

} // namespace warpbench::gpu
