#pragma once

#include "core/base/host_device.h"

namespace warpbench::identity {

/// A genome is cut into tiles, and each record begins one.
constexpr uint32_t tileBases = 256;

/// At least this many blanks stand between records. No alignment can cross them, so none needs to know where
/// a record ends.
constexpr uint32_t blankBases = 96;

/// A base is four bits, the first of a word in its lowest. A, C, G and T have one bit each, in that order, so
/// a word with its bits reversed is its other strand. A blank has none. An unknown base has all, and so
/// matches any.
constexpr uint32_t unknownBase = 15;
constexpr uint32_t wordBases = 16;
constexpr uint64_t lowBits = 0x1111'1111'1111'1111;

WARPBENCH_HOST_DEVICE bool isKnown(uint32_t base)
{
    return base != 0 && base != unknownBase;
}

/// 0 to 3 for A, C, G and T.
WARPBENCH_HOST_DEVICE uint32_t codeOf(uint32_t base)
{
    return ((base >> 1) - (base >> 3)) & 3;
}

WARPBENCH_HOST_DEVICE uint64_t reversedBits(uint64_t word)
{
#ifdef __CUDA_ARCH__
    return __brevll(word);
#else
    word = (word >> 1 & 0x5555'5555'5555'5555) | (word & 0x5555'5555'5555'5555) << 1;
    word = (word >> 2 & 0x3333'3333'3333'3333) | (word & 0x3333'3333'3333'3333) << 2;
    word = (word >> 4 & 0x0f0f'0f0f'0f0f'0f0f) | (word & 0x0f0f'0f0f'0f0f'0f0f) << 4;
    word = (word >> 8 & 0x00ff'00ff'00ff'00ff) | (word & 0x00ff'00ff'00ff'00ff) << 8;
    word = (word >> 16 & 0x0000'ffff'0000'ffff) | (word & 0x0000'ffff'0000'ffff) << 16;
    return word >> 32 | word << 32;
#endif
}

// These two give the lowest bit of each base for which they hold.

WARPBENCH_HOST_DEVICE uint64_t matchesOf(uint64_t one, uint64_t other)
{
    const uint64_t shared = one & other;
    const uint64_t halves = shared | shared >> 2;
    return (halves | halves >> 1) & lowBits;
}

WARPBENCH_HOST_DEVICE uint64_t unknownsOf(uint64_t one, uint64_t other)
{
    return ((one & one >> 1) | (other & other >> 1)) & lowBits;
}

WARPBENCH_HOST_DEVICE uint32_t countMarks(uint64_t marks)
{
    return countOnes(static_cast<uint32_t>(marks | marks >> 31));
}

WARPBENCH_HOST_DEVICE uint32_t baseAt(const uint64_t* words, uint32_t position)
{
    return words[position / wordBases] >> position % wordBases * 4 & 15;
}

/// The bases from a place between two of them on, along either strand.
struct Reader {
    const uint64_t* words;
    uint32_t position;
    bool isReverse;

    WARPBENCH_HOST_DEVICE uint64_t word(uint32_t offset) const
    {
        const uint32_t first = isReverse ? position - offset - wordBases : position + offset;
        const uint64_t* pair = words + first / wordBases;
        const uint32_t shift = first % wordBases * 4;
        const uint64_t bases = pair[0] >> shift | pair[1] << 1 << (63 - shift);
        return isReverse ? reversedBits(bases) : bases;
    }

    WARPBENCH_HOST_DEVICE Reader after(uint32_t count) const
    {
        return {words, isReverse ? position - count : position + count, isReverse};
    }

    WARPBENCH_HOST_DEVICE Reader turned() const { return {words, position, !isReverse}; }
};

} // namespace warpbench::identity
