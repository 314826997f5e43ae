#include "cuda/genome/seed/suffix_kernels.h"

namespace warpbench::gpu {
namespace {

/// The first of the sorted keys that equals the one at `item`. It gallops backwards, since most groups are
/// small.
__device__ uint32_t firstOfGroup(const uint64_t* keys, uint32_t item)
{
    const uint64_t key = keys[item];
    const auto isBefore = [&](uint32_t other) { return keys[other] != key; };
    uint64_t step = 1;
    for (; step <= item && !isBefore(static_cast<uint32_t>(item - step)); step *= 2)
        item -= static_cast<uint32_t>(step);
    return partitionPoint(step <= item ? static_cast<uint32_t>(item - step) + 1 : 0, item, isBefore);
}

__device__ void store(Subset subset, uint32_t word, uint32_t mask)
{
    subset.masks[word] = mask;
    subset.before[word] = countOnes(mask);
}

/// A whole warp calls it, with words that do not fall from lane to lane. One lane writes for each word.
__device__ void setBits(uint32_t* words, uint32_t word, uint32_t bits)
{
    for (uint32_t distance = 1; distance < 32; distance *= 2) {
        const uint32_t theirs = __shfl_down_sync(allLanes, bits, distance);
        bits |= __shfl_down_sync(allLanes, word, distance) == word ? theirs : 0;
    }
    if ((__shfl_up_sync(allLanes, word, 1) != word || laneIndex() == 0) && bits != 0)
        atomicOr(&words[word], bits);
}

} // namespace

/// A thread owns 32 suffixes.
extern "C" __global__ void __launch_bounds__(ThreadPerItem::blockThreads)
    selectRange(SelectRangeArguments arguments)
{
    const uint32_t word = itemIndex();
    if (word > arguments.text.size / 32)
        return;
    uint32_t mask = 0;
    for (uint32_t bit = 0; bit < smaller(32U, arguments.text.size - word * 32); ++bit) {
        const uint64_t key = arguments.text.sortKey(word * 32 + bit);
        mask |= key >= arguments.range.first && key <= arguments.range.last ? 1U << bit : 0;
    }
    store(arguments.suffixes, word, mask);
}

/// A thread owns 32 entries. One is done if groups begin both there and at the next.
extern "C" __global__ void __launch_bounds__(ThreadPerItem::blockThreads)
    selectTied(SelectTiedArguments arguments)
{
    const uint32_t word = itemIndex();
    const uint32_t lastWord = arguments.size / 32;
    const auto headsIn = [&](uint32_t index) {
        if (index > lastWord)
            return ~0U;
        return arguments.heads[index] | (index == lastWord ? ~0U << arguments.size % 32 : 0);
    };
    if (word <= lastWord)
        store(arguments.entries, word, ~(headsIn(word) & (headsIn(word) >> 1 | headsIn(word + 1) << 31)));
}

/// A thread owns one word, and its warp writes the members of each in turn, side by side.
extern "C" __global__ void __launch_bounds__(ThreadPerItem::blockThreads)
    listSubset(ListSubsetArguments arguments)
{
    const uint32_t word = arguments.firstWord + itemIndex();
    const uint32_t ownMask = itemIndex() < arguments.wordCount ? arguments.subset.masks[word] : 0;
    const uint32_t ownBefore = ownMask != 0 ? arguments.subset.before[word] : 0;
    for (uint32_t lanes = __ballot_sync(allLanes, static_cast<int>(ownMask != 0)); lanes != 0;
         lanes &= lanes - 1) {
        const int lane = __ffs(static_cast<int>(lanes)) - 1;
        const uint32_t mask = __shfl_sync(allLanes, ownMask, lane);
        const uint32_t place = __shfl_sync(allLanes, ownBefore, lane) +
                               countOnes(mask & ((1U << laneIndex()) - 1)) - arguments.first;
        if ((mask >> laneIndex() & 1) != 0 && place < arguments.count)
            arguments.list[place] = (word - laneIndex() + lane) * 32 + laneIndex();
    }
}

/// A thread owns one suffix.
extern "C" __global__ void __launch_bounds__(ThreadPerItem::blockThreads)
    makeFirstKeys(FirstKeysArguments arguments)
{
    if (const uint32_t item = itemIndex(); item < arguments.count)
        arguments.pairs.keys[item] = arguments.key.at(arguments.text, arguments.pairs.values[item]);
}

/// A thread owns one tied suffix. Its group's head is mostly near, which saves looking up its rank.
extern "C" __global__ void __launch_bounds__(ThreadPerItem::blockThreads)
    makeNextKeys(NextKeysArguments arguments)
{
    const uint32_t item = itemIndex();
    if (item >= arguments.count)
        return;
    const SuffixOrder& order = arguments.order;
    const uint32_t entry = arguments.entries[item];
    const uint32_t suffix = order.suffixes[entry];
    const uint64_t heads =
        (uint64_t{order.heads[entry / 32]} << 32 | (entry < 32 ? 0 : order.heads[entry / 32 - 1]))
        << (31 - entry % 32);
    const uint64_t rank = heads != 0 ? entry - leadingZeros(heads) : order.ranks[suffix];
    arguments.pairs.keys[item] = rank << arguments.rankBits | order.ranks[suffix + arguments.depth];
    arguments.pairs.values[item] = suffix;
}

/// A thread owns one sorted pair, and puts it in the suffix array.
extern "C" __global__ void __launch_bounds__(ThreadPerItem::blockThreads) regroup(RegroupArguments arguments)
{
    const uint32_t item = smaller(itemIndex(), arguments.count - 1); // Spare lanes repeat the last.
    const bool isFirstRound = arguments.entries == nullptr;
    const auto entryOf = [&](uint32_t pair) {
        return isFirstRound ? arguments.firstEntry + pair : arguments.entries[pair];
    };
    const uint64_t key = arguments.sorted.keys[item];
    const uint32_t suffix = arguments.sorted.values[item];

    // Suffixes that agree up to a stop stay in the order of their positions, which the first sort keeps.
    const uint32_t first = isFirstRound && key % 2 == 1 ? item : firstOfGroup(arguments.sorted.keys, item);
    const uint32_t entry = entryOf(item);
    const uint32_t rank = entryOf(first);
    arguments.order.suffixes[entry] = suffix;
    if (isFirstRound || rank != key >> arguments.rankBits)
        arguments.order.ranks[suffix] = rank;
    setBits(arguments.order.heads, entry / 32, first == item ? 1U << entry % 32 : 0);
}

} // namespace warpbench::gpu
