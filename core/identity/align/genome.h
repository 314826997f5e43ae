#pragma once

#include "core/genome/sequence/sequence_set.h"
#include "core/identity/align/extension.h"

#include <vector>

namespace warpbench::identity {

/// Its bases, packed, with a blank tile at each end.
struct Genome {
    static constexpr uint64_t mostBases =
        2'000'000'000; ///< With its blanks, so that twice a position fits 32 bits.

    std::vector<uint64_t> words;
    uint64_t knownBases = 0;
    uint64_t hash = 0; ///< Of its bases, however its file spells them.

    /// Throws if it is too large.
    static Genome of(const genome::SequenceSet& sequences);

    uint32_t tileCount() const { return static_cast<uint32_t>(words.size() * wordBases / tileBases); }

    /// Of a pair, which one is the reference. So the order of the files does not matter.
    bool isReferenceFor(const Genome& other) const
    {
        return std::pair(knownBases, hash) > std::pair(other.knownBases, other.hash);
    }

    /// Calls `visit` with each position and its base.
    template <typename Visit>
    void forEachBase(const Visit& visit) const
    {
        for (uint32_t position = 0; uint64_t word : words) {
            for (uint32_t place = 0; place < wordBases; ++place, word >>= 4)
                visit(position++, static_cast<uint32_t>(word & 15));
        }
    }
};

struct SeedIndex {
    explicit SeedIndex(const Genome& indexed);

    IndexView view() const { return {genome.words.data(), bucketStarts.data(), entries.data(), bucketShift}; }

    const Genome& genome;
    uint32_t bucketShift;
    std::vector<uint32_t> bucketStarts;
    std::vector<uint32_t> entries;
};

} // namespace warpbench::identity
