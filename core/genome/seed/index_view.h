#pragma once

#include "core/genome/sequence/text_view.h"

namespace warpbench::genome {

/// Consecutive entries of the suffix array.
struct alignas(8) Range {
    uint32_t begin;
    uint32_t end;

    WARPBENCH_HOST_DEVICE uint32_t size() const { return end - begin; }
};

/// For one letter and 32 entries of the suffix array: which suffixes follow that letter in the text, and how
/// many did before these.
struct alignas(8) PrecededBlock {
    uint32_t mask;
    uint32_t before;
};

/// The sizes of an index's tables, which the CPU and the GPU build alike.
struct IndexShape {
    uint32_t letterCount;
    uint32_t digitBits;  ///< The commonest 1 << digitBits letters are digits of a bucket's number.
    uint32_t digitCount; ///< Never more than the shortest match, so that a match lies in one bucket.
    uint32_t blocksPerLetter;

    WARPBENCH_HOST_DEVICE uint32_t bucketBits() const { return digitBits * digitCount; }
    WARPBENCH_HOST_DEVICE uint32_t bucketCount() const { return 1U << bucketBits(); }
    WARPBENCH_HOST_DEVICE uint64_t blockCount() const { return uint64_t{letterCount} * blocksPerLetter; }

    uint64_t tableBytes() const
    {
        return (bucketCount() + uint64_t{1}) * sizeof(uint32_t) + blockCount() * sizeof(PrecededBlock);
    }

    /// The bucket of a suffix that begins with `symbols`. From the first rarer letter or stop on, every digit
    /// is the highest, so bucket numbers never fall along the suffix array.
    WARPBENCH_HOST_DEVICE uint32_t bucketOf(uint64_t symbols, const TextView& text) const
    {
        const uint64_t digitMask = text.ones() * ((1U << digitBits) - 1);
        if (const uint64_t rare = symbols & ~digitMask; rare != 0)
            symbols |= ~uint64_t{0} >> leadingZeros(rare);
        symbols &= digitMask;

        // Closes the gaps between digits: in pairs, then fours, then eights.
        if (text.symbolShift == 2)
            symbols = joinPairs(symbols, 0x0f0f0f0f0f0f0f0f, 4 - digitBits);
        const uint32_t bitsPerByte = digitBits << (3 - text.symbolShift);
        symbols = joinPairs(symbols, 0x00ff00ff00ff00ff, 8 - bitsPerByte);
        symbols = joinPairs(symbols, 0x0000ffff0000ffff, 16 - 2 * bitsPerByte);
        symbols = joinPairs(symbols, 0x00000000ffffffff, 32 - 4 * bitsPerByte);
        return static_cast<uint32_t>(symbols >> (8 * bitsPerByte - bucketBits()));
    }

private:
    WARPBENCH_HOST_DEVICE static uint64_t joinPairs(uint64_t fields, uint64_t lowFields, uint32_t gap)
    {
        return (fields & lowFields) | (fields & ~lowFields) >> gap;
    }
};

/// A reference's index in host or GPU memory.
struct IndexView {
    TextView text;
    IndexShape shape;
    const uint32_t* suffixes;
    const uint32_t* bucketStarts;  ///< One more than there are buckets.
    const PrecededBlock* preceded; ///< All blocks of the first letter, then of the second, and so on.

    WARPBENCH_HOST_DEVICE const PrecededBlock* blockAddress(uint32_t letter, uint32_t entry) const
    {
        return preceded + uint64_t{letter} * shape.blocksPerLetter + entry / 32;
    }

    /// How many suffixes in `range` do not follow `symbol`. Only those can start a left-maximal match with a
    /// query position that does.
    WARPBENCH_HOST_DEVICE uint32_t countNotPreceded(Range range, uint32_t symbol) const
    {
        if (symbol >= shape.letterCount || range.size() == 0)
            return range.size();
        return range.size() - (countPreceded(symbol, range.end) - countPreceded(symbol, range.begin));
    }

    /// The entry that is number `ordinal` among those that countNotPreceded() counts.
    WARPBENCH_HOST_DEVICE uint32_t nthNotPreceded(Range range, uint32_t symbol, uint32_t ordinal) const
    {
        return partitionPoint(range.begin + ordinal, range.end - 1, [&](uint32_t entry) {
            return countNotPreceded({range.begin, entry + 1}, symbol) <= ordinal;
        });
    }

    /// One of those entries that splits the range about evenly, or `range.end` if there is none.
    WARPBENCH_HOST_DEVICE uint32_t middleNotPreceded(Range range, uint32_t symbol) const
    {
        const uint32_t middle = range.begin + range.size() / 2;
        if (symbol >= shape.letterCount || range.size() == 0)
            return middle;
        // Usually the middle's own block has one.
        const uint32_t others = ~blockAddress(symbol, middle)->mask >> (middle % 32);
        if (const uint32_t entry = middle + countOnes(~others & (others - 1));
            others != 0 && entry < range.end)
            return entry;
        const uint32_t count = countNotPreceded(range, symbol);
        return count == 0 ? range.end : nthNotPreceded(range, symbol, count / 2);
    }

private:
    WARPBENCH_HOST_DEVICE uint32_t countPreceded(uint32_t letter, uint32_t entry) const
    {
        const PrecededBlock block = *blockAddress(letter, entry);
        return block.before + countOnes(block.mask & ((1U << (entry % 32)) - 1));
    }
};
static_assert(sizeof(IndexView) == 72);

} // namespace warpbench::genome
