#pragma once

#include "core/base/host_device.h"

namespace warpbench::genome {

/// Each symbol in [begin, end) equals the one a period before it. The period is the shortest that is a whole
/// number of words, so it is the same wherever a repeat starts.
struct TandemRepeat {
    static constexpr uint32_t scaleCount = 11;
    WARPBENCH_HOST_DEVICE static uint32_t mostWordsAt(uint32_t scale) { return 16U << 2 * scale; }

    uint32_t begin;
    uint32_t end;
    uint32_t period;
    uint32_t scale; ///< The first whose most words hold the period. Repeats of one scale do not overlap.
};

/// A packed text in host or GPU memory. The first symbol of each word is in its highest bits, so words
/// compare as their symbols do. The text begins and ends with a stop, and a word of stops follows it.
///
/// Stops stand between records and for letters that may not match. The reference's stop is the highest
/// code and the query's is the next below, so a stop equals nothing in the other text.
struct TextView {
    const uint64_t* words;
    const TandemRepeat* repeats; ///< By scale and then by position.
    uint32_t repeatCount;
    uint32_t size;
    uint32_t symbolShift; ///< A symbol has 1 << symbolShift bits: 4 or 8.
    uint32_t stop;

    WARPBENCH_HOST_DEVICE uint32_t symbolBits() const { return 1U << symbolShift; }
    WARPBENCH_HOST_DEVICE uint32_t symbolsPerWord() const { return 64U >> symbolShift; }

    /// A word with 1 in the lowest bit of every symbol.
    WARPBENCH_HOST_DEVICE uint64_t ones() const
    {
        return symbolShift == 2 ? 0x1111111111111111 : 0x0101010101010101;
    }

    WARPBENCH_HOST_DEVICE const uint64_t* wordAddress(uint32_t position) const
    {
        return words + (position >> (6 - symbolShift));
    }

    /// The word's worth of symbols that starts at any position.
    WARPBENCH_HOST_DEVICE uint64_t word(uint32_t position) const
    {
        const uint64_t* pair = wordAddress(position);
        const uint32_t offset = (position << symbolShift) & 63;
        return pair[0] << offset | pair[1] >> 1 >> (63 - offset);
    }

    WARPBENCH_HOST_DEVICE uint32_t symbol(uint32_t position) const
    {
        return static_cast<uint32_t>(*wordAddress(position) << ((position << symbolShift) & 63) >>
                                     (64 - symbolBits()));
    }

    WARPBENCH_HOST_DEVICE uint32_t symbolBefore(uint32_t position) const
    {
        return position == 0 ? stop : symbol(position - 1);
    }

    /// How many symbols of a word come before its first stop.
    WARPBENCH_HOST_DEVICE uint32_t symbolsBeforeStop(uint64_t symbols) const
    {
        const uint64_t difference = symbols ^ (ones() * stop);
        const uint64_t lowBits = ~(ones() << (symbolBits() - 1));
        return leadingZeros(~(((difference & lowBits) + lowBits) | difference | lowBits)) >> symbolShift;
    }

    /// The word at `position`, with everything after its first stop erased. Suffixes are sorted by this, and
    /// those that agree up to a stop by position. No search reads further, and runs of N sort in one round.
    WARPBENCH_HOST_DEVICE uint64_t sortKey(uint32_t position) const
    {
        const uint64_t symbols = word(position);
        const uint32_t keptBits = symbolsBeforeStop(symbols) << symbolShift;
        return keptBits == 64 ? symbols : symbols | ~uint64_t{0} >> keptBits;
    }

    WARPBENCH_HOST_DEVICE bool keyHasStop(uint64_t key) const { return (key & stop) == stop; }
};
static_assert(sizeof(TextView) == 32);

} // namespace warpbench::genome
