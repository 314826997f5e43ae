#pragma once

// The arguments of the kernels that sort a text's suffixes, shared with the host.

#include "core/genome/sequence/text_view.h"
#include "cuda/driver/thread_per_item.h"
#include "cuda/primitives/primitive_kernels.h"

namespace warpbench::gpu {

/// Sort keys from `first` to `last`, both included.
struct KeyRange {
    uint64_t first;
    uint64_t last;
};

/// A suffix's first symbols as the digits of a number, which holds 27 bases where a word holds 16. Its lowest
/// bit says whether a stop is among them.
struct FirstKey {
    uint32_t radix; ///< The letters, and the stop.
    uint32_t symbolCount;

    static FirstKey of(const genome::TextView& text, uint32_t letterCount)
    {
        FirstKey key{letterCount + 1, 0};
        for (uint64_t room = uint64_t{1} << 63;
             room >= key.radix && key.symbolCount < 2 * text.symbolsPerWord(); room /= key.radix)
            ++key.symbolCount;
        return key;
    }

    WARPBENCH_HOST_DEVICE uint64_t at(const genome::TextView& text, uint32_t suffix) const
    {
        const uint64_t first = text.sortKey(suffix);
        const uint32_t perWord = text.symbolsPerWord();
        uint64_t key = 0;
        uint32_t digit = 0;
        const auto append = [&](uint64_t symbols, uint32_t count) {
            for (; count > 0; --count, symbols <<= text.symbolBits()) {
                digit = smaller(static_cast<uint32_t>(symbols >> (64 - text.symbolBits())), radix - 1);
                key = key * radix + digit;
            }
        };
        append(first, perWord);
        append(text.keyHasStop(first) ? ~uint64_t{0} : text.sortKey(suffix + perWord), symbolCount - perWord);
        return key << 1 | (digit == radix - 1 ? 1 : 0);
    }
};

/// Some of the numbers below a text's size, in words of 32.
struct Subset {
    uint32_t* masks;
    uint32_t* before; ///< Each word's count, and once they are summed, the count before it.
};

struct SelectRangeArguments : ThreadPerItem {
    static constexpr const char* kernel = "selectRange";

    genome::TextView text;
    KeyRange range;
    Subset suffixes;
};
static_assert(sizeof(SelectRangeArguments) == 64);

struct SelectTiedArguments : ThreadPerItem {
    static constexpr const char* kernel = "selectTied";

    const uint32_t* heads; ///< A bit for each entry of the suffix array: whether a group begins there.
    Subset entries;
    uint32_t size;
};
static_assert(sizeof(SelectTiedArguments) == 32);

struct ListSubsetArguments : ThreadPerItem {
    static constexpr const char* kernel = "listSubset";

    Subset subset;
    uint32_t* list; ///< Receives `count` members, from number `first` on.
    uint32_t first;
    uint32_t count;
    uint32_t firstWord;
    uint32_t wordCount;
};
static_assert(sizeof(ListSubsetArguments) == 40);

struct FirstKeysArguments : ThreadPerItem {
    static constexpr const char* kernel = "makeFirstKeys";

    genome::TextView text;
    FirstKey key;
    PairArrays pairs;
    uint32_t count;
};
static_assert(sizeof(FirstKeysArguments) == 64);

/// A suffix's rank is the first entry of its group in the suffix array.
struct SuffixOrder {
    uint32_t* suffixes;
    uint32_t* ranks;
    uint32_t* heads;
};

/// After the first round a key is two ranks of `rankBits` each: the suffix's own, then a later suffix's.
struct NextKeysArguments : ThreadPerItem {
    static constexpr const char* kernel = "makeNextKeys";

    SuffixOrder order;
    const uint32_t* entries;
    PairArrays pairs;
    uint32_t count;
    uint32_t depth; ///< Sorted so far.
    uint32_t rankBits;
};
static_assert(sizeof(NextKeysArguments) == 64);

struct RegroupArguments : ThreadPerItem {
    static constexpr const char* kernel = "regroup";

    SuffixOrder order;
    const uint32_t* entries; ///< Where the pairs go. Null in the first round, when they follow `firstEntry`.
    PairArrays sorted;
    uint32_t count;
    uint32_t firstEntry;
    uint32_t rankBits;
};
static_assert(sizeof(RegroupArguments) == 64);

} // namespace warpbench::gpu
