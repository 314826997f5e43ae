#pragma once

#include "core/genome/extend/edit.h"

#include <span>
#include <vector>

namespace warpbench::genome {

/// A range of each packed text.
struct Box {
    uint64_t reference = 0;
    uint64_t referenceEnd = 0;
    uint32_t query = 0;
    uint32_t queryEnd = 0;

    uint32_t referenceLength() const { return static_cast<uint32_t>(referenceEnd - reference); }
    uint32_t queryLength() const { return queryEnd - query; }

    bool contains(const Box& other) const
    {
        return reference <= other.reference && other.referenceEnd <= referenceEnd && query <= other.query &&
               other.queryEnd <= queryEnd;
    }
};

/// A gapped alignment, by its positions in the two packed texts. It begins and ends with a match.
struct Path : Box {
    std::vector<Edit> edits;

    static Path emptyAt(uint64_t reference, uint32_t query)
    {
        return {{reference, reference, query, query}, {}};
    }

    void append(EditKind kind, uint32_t length);
    void append(Edit edit) { append(edit.kind(), edit.length()); }
};

/// The columns of one or more alignments, by kind.
struct EditCounts {
    uint64_t identical = 0;
    uint64_t mismatched = 0;
    uint64_t inserted = 0;
    uint64_t deleted = 0;
    uint64_t insertions = 0; ///< These two count runs.
    uint64_t deletions = 0;

    static EditCounts of(std::span<const Edit> edits);
    EditCounts& operator+=(const EditCounts& other);

    uint64_t errors() const { return mismatched + inserted + deleted; }
    uint64_t columns() const { return identical + errors(); }
    uint64_t referenceLength() const { return identical + mismatched + deleted; }
    uint64_t queryLength() const { return identical + mismatched + inserted; }
    double identity() const { return static_cast<double>(identical) / static_cast<double>(columns()); }
    std::int64_t score(const Scores& scores) const;
};

} // namespace warpbench::genome
