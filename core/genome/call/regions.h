#pragma once

#include "core/genome/extend/alignment.h"
#include "core/genome/sequence/sequence_set.h"

namespace warpbench::genome {

/// Some of a genome's bases, as ranges that are in order and do not touch.
class Regions {
public:
    Regions() = default;

    /// They may overlap, and come in any order.
    explicit Regions(std::vector<RecordRange> ranges);

    static Regions wholeOf(const RecordTable& records);

    std::span<const RecordRange> ranges() const { return m_ranges; }
    uint64_t bases() const;

    uint32_t basesIn(const RecordRange& range) const;
    bool covers(const RecordRange& range) const { return basesIn(range) == range.length(); }

    /// The parts of `range` that are not among them.
    std::vector<RecordRange> freeIn(const RecordRange& range) const;

    Regions without(const Regions& other) const;
    Regions sharedWith(const Regions& other) const { return without(without(other)); }

private:
    std::span<const RecordRange> overlapping(const RecordRange& range) const;

    std::vector<RecordRange> m_ranges;
};

/// Part of a record's letters as A, C, G, T and N, or their reverse complement.
std::string orientedLetters(std::string_view record, const RecordRange& range, bool isReverse);

/// Orders ranges along their genome.
inline std::pair<uint32_t, uint32_t> startOf(const RecordRange& range)
{
    return {range.record, range.begin};
}

} // namespace warpbench::genome
