#pragma once

#include "core/align/result/gapped_store.h"
#include "core/genome/call/segments.h"

namespace warpbench::align {

/// One gapped alignment, base by base. Reading costs the same anywhere in it, however long it is.
class AlignedColumns {
public:
    struct Column {
        genome::EditKind kind;
        char reference; ///< '-' where a sequence has no base.
        char query;
        uint32_t referencePosition; ///< From 1, or 0 for no base.
        uint32_t queryPosition;
    };

    /// `set` must outlive it.
    AlignedColumns(const MatchSet& set, std::size_t match);

    std::size_t match() const { return m_match; }
    uint32_t size() const { return m_starts.back().column; }

    /// The column of the reference base that lies `offset` into the alignment, or else the last.
    uint32_t columnAt(uint32_t offset) const;

    /// Up to `count` of them. Throws if the run is damaged.
    std::vector<Column> read(uint32_t first, uint32_t count);

    /// The first column of the nearest run of differences that starts after `column`, or before it.
    std::optional<uint32_t> nextDifference(uint32_t column, bool isBackward) const;

private:
    std::size_t editAt(uint32_t column) const;

    const genome::Alignment& m_alignment;
    std::size_t m_match;
    std::vector<genome::AlignmentCursor> m_starts; ///< Of each edit, then the end.
    ReferenceLetters m_reference;
};

} // namespace warpbench::align
