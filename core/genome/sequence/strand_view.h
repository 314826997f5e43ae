#pragma once

#include "core/base/host_device.h"

namespace warpbench::genome {

// For DNA that is packed 16 bases to a word, with A, C, G and T as 0 to 3. Any other letter, and the stop
// between records, has its highest bit set.

constexpr uint32_t basesPerWord = 16;
constexpr uint64_t everyBase = 0x1111111111111111; ///< The lowest bit of each.
constexpr uint32_t unknownBit = 8;

WARPBENCH_HOST_DEVICE uint32_t baseIn(uint64_t word, uint32_t index)
{
    return static_cast<uint32_t>(word >> (60 - 4 * index)) & 15;
}

WARPBENCH_HOST_DEVICE uint64_t reversedBases(uint64_t word)
{
    word = word << 32 | word >> 32;
    word = (word & 0x0000ffff0000ffff) << 16 | (word >> 16 & 0x0000ffff0000ffff);
    word = (word & 0x00ff00ff00ff00ff) << 8 | (word >> 8 & 0x00ff00ff00ff00ff);
    return (word & 0x0f0f0f0f0f0f0f0f) << 4 | (word >> 4 & 0x0f0f0f0f0f0f0f0f);
}

/// Packed DNA as it is read from one place on, in either direction and on either strand.
struct StrandView {
    const uint64_t* words;
    uint32_t origin = 0;
    bool isBackward = false;
    bool isComplement = false;

    /// The same bases, from `offset` on.
    WARPBENCH_HOST_DEVICE StrandView from(uint32_t offset) const
    {
        return {words, isBackward ? origin - offset : origin + offset, isBackward, isComplement};
    }

    /// Those before `offset`, the nearest first.
    WARPBENCH_HOST_DEVICE StrandView before(uint32_t offset) const
    {
        return {words, from(offset - 1).origin, !isBackward, isComplement};
    }

    /// The 16 from `offset` on, with the first in the highest bits.
    WARPBENCH_HOST_DEVICE uint64_t word(uint32_t offset) const
    {
        const uint32_t position = from(offset).origin;
        uint64_t bases = 0;
        if (!isBackward)
            bases = forwardWord(position);
        else if (position >= 15)
            bases = reversedBases(forwardWord(position - 15));
        else
            bases = ~(~reversedBases(words[0]) << (4 * (15 - position)));
        return isComplement ? bases ^ (3 * everyBase) : bases;
    }

    WARPBENCH_HOST_DEVICE uint32_t base(uint32_t offset) const
    {
        const uint32_t position = from(offset).origin;
        return baseIn(words[position / basesPerWord], position % basesPerWord) ^ (isComplement ? 3 : 0);
    }

private:
    WARPBENCH_HOST_DEVICE uint64_t forwardWord(uint32_t position) const
    {
        const uint64_t* pair = words + position / basesPerWord;
        const uint32_t shift = 4 * (position % basesPerWord);
        return pair[0] << shift | pair[1] >> 1 >> (63 - shift);
    }
};

/// Calls `take(offset, a, b)` with each pair of bases that differ or are unknown, until it returns false.
template <typename Take>
WARPBENCH_HOST_DEVICE void forEachMismatch(StrandView first, StrandView second, uint32_t length, Take take)
{
    for (uint32_t offset = 0; offset < length; offset += basesPerWord) {
        const uint64_t a = first.word(offset);
        const uint64_t b = second.word(offset);
        for (uint64_t differing = (a ^ b) | (a & unknownBit * everyBase); differing != 0;) {
            const uint32_t index = leadingZeros(differing) / 4;
            if (offset + index >= length || !take(offset + index, baseIn(a, index), baseIn(b, index)))
                return;
            differing &= ~(uint64_t{15} << (60 - 4 * index));
        }
    }
}

} // namespace warpbench::genome
