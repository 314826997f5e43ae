#pragma once

#include "core/genome/extend/edit.h"

#include <span>
#include <string>
#include <vector>

namespace warpbench::genome {

/// Lengthens the last edit if it is of the same kind.
void appendEdit(std::vector<Edit>& edits, EditKind kind, uint32_t length);

/// The columns of one or more alignments, by kind.
struct EditCounts {
    uint64_t identical = 0;
    uint64_t mismatched = 0;
    uint64_t inserted = 0;
    uint64_t deleted = 0;
    uint64_t insertions = 0; ///< These two count runs.
    uint64_t deletions = 0;

    static EditCounts of(std::span<const Edit> edits);
    void add(Edit edit);

    uint64_t errors() const { return mismatched + inserted + deleted; }
    uint64_t columns() const { return identical + errors(); }
    uint64_t referenceLength() const { return identical + mismatched + deleted; }
    uint64_t queryLength() const { return identical + mismatched + inserted; }
    double identity() const { return static_cast<double>(identical) / static_cast<double>(columns()); }
    /// With each gap as one difference, however long it is.
    double gapCompressedIdentity() const
    {
        return static_cast<double>(identical) /
               static_cast<double>(identical + mismatched + insertions + deletions);
    }

    std::int64_t score(const Scores& scores) const;
};

/// Part of a record, counted from 0 on the strand that was typed.
struct RecordRange {
    uint32_t record;
    uint32_t begin;
    uint32_t end;

    uint32_t length() const { return end - begin; }
    bool operator==(const RecordRange&) const = default;
};

/// Part of a query against part of the reference. It begins and ends with a match.
struct Alignment {
    static constexpr std::uint8_t noQuality = 255; ///< As in PAF and SAM.

    enum class Role : std::uint8_t {
        Primary,   ///< The best place for its part of the query.
        Inversion, ///< A primary one that was found between two parts of a chain, on their other strand.
        Secondary, ///< Another place for bases that a better one has.
    };

    RecordRange reference{};
    RecordRange query{};
    bool isReverse = false;
    bool isOneToOne = false;
    Role role = Role::Primary;
    std::uint8_t quality = 0; ///< Of its place, on the Phred scale and up to 60.
    uint32_t rank = 0;        ///< The best of its query record has the lowest.
    std::int64_t score = 0;
    EditCounts counts;
    std::vector<Edit> edits; ///< Along the reference's strand.

    /// Of each column that is no match: the reference's and the query's, where it has one. They are filled in
    /// only for a job that counts or saves its differences.
    std::string letters;

    /// The query position, from 1 and as typed, that lies `offset` bases into the alignment.
    uint32_t queryPositionAt(uint32_t offset) const
    {
        return isReverse ? query.end - offset : query.begin + offset + 1;
    }
};

} // namespace warpbench::genome
