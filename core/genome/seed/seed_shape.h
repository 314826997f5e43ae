#pragma once

#include "core/genome/sequence/strand_view.h"

namespace warpbench::genome {

/// Which stretches of DNA are seeds, and which of their bases must agree.
///
/// A stretch is sampled by its own hash alone, and not by its neighbours' as a minimizer is. So a seed that
/// survives in a diverged copy is always sampled there too, and any part of a text can be seeded by itself.
struct SeedShape {
    uint64_t mask; ///< Two bits for each base. It reads the same from both ends, to serve both strands.
    uint32_t span; ///< Below 32.
    uint32_t highestSampled; ///< Of the upper halves of hashes.

    static constexpr uint64_t noSeed = ~uint64_t{0};

    /// The hash of a seed, given with its reverse complement at two bits a base, or `noSeed`.
    WARPBENCH_HOST_DEVICE uint64_t hashOf(uint64_t forward, uint64_t reverse) const
    {
        forward &= mask;
        reverse &= mask;
        // The constant keeps a run of A from always being sampled.
        const uint64_t hash = (smaller(forward, reverse) ^ 0x2545f4914f6cdd1d) * 0x9e3779b97f4a7c15;
        return hash >> 32 <= highestSampled && forward != reverse ? hash : noSeed;
    }

    /// The bases of the seed with which `text` begins, at two bits each.
    WARPBENCH_HOST_DEVICE uint64_t basesAt(StrandView text) const
    {
        const uint64_t rest = span > basesPerWord ? twoBitBases(text.word(basesPerWord)) : 0;
        return (twoBitBases(text.word(0)) << 32 | rest) >> (64 - 2 * span);
    }

    WARPBENCH_HOST_DEVICE uint64_t reverseOf(uint64_t bases) const
    {
        bases = reversedBases(~bases);
        bases = (bases & 3 * everyBase) << 2 | (bases >> 2 & 3 * everyBase);
        return bases >> (64 - 2 * span);
    }

    bool operator==(const SeedShape& other) const
    {
        return mask == other.mask && span == other.span && highestSampled == other.highestSampled;
    }

private:
    WARPBENCH_HOST_DEVICE static uint64_t twoBitBases(uint64_t word)
    {
        word &= 3 * everyBase;
        word = (word | word >> 2) & 0x0f0f0f0f0f0f0f0f;
        word = (word | word >> 4) & 0x00ff00ff00ff00ff;
        word = (word | word >> 8) & 0x0000ffff0000ffff;
        return (word | word >> 16) & 0xffffffff;
    }
};

/// Calls `take(position, hash)` for each seed that lies wholly in [begin, end).
template <typename Take>
WARPBENCH_HOST_DEVICE void forEachSeed(const uint64_t* words, uint32_t begin, uint32_t end, SeedShape shape,
                                       Take take)
{
    uint64_t forward = 0;
    uint64_t reverse = 0;
    uint32_t firstWhole = begin + shape.span - 1; // The first position at which a seed may end.
    for (uint32_t position = begin; position < end;) {
        uint64_t word = StrandView{words}.word(position);
        for (const uint32_t wordEnd = smaller(end, position + basesPerWord); position < wordEnd;
             ++position, word <<= 4) {
            const uint64_t base = word >> 60;
            forward = forward << 2 | (base & 3);
            reverse = reverse >> 2 | (~base & 3) << (2 * shape.span - 2);
            firstWhole = base < unknownBit ? firstWhole : position + shape.span;
            const uint64_t hash = shape.hashOf(forward, reverse);
            if (hash != SeedShape::noSeed && position >= firstWhole)
                take(position + 1 - shape.span, hash);
        }
    }
}

} // namespace warpbench::genome
