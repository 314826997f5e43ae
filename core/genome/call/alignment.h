#pragma once

#include "core/genome/extend/path.h"
#include "core/genome/sequence/sequence_set.h"

#include <QList>
#include <QString>

namespace warpbench::genome {

/// A match as people read it: by record, from 0, with the query's range on the strand that was typed.
struct Match {
    std::uint32_t referenceRecord;
    std::uint32_t referenceStart;
    std::uint32_t queryRecord;
    std::uint32_t queryStart;
    std::uint32_t length : 31; ///< On the reference. A query record is shorter than 2^31.
    std::uint32_t isReverse : 1;

    bool operator==(const Match&) const = default;
};

struct RecordList {
    NameList names;
    std::vector<std::uint32_t> lengths;

    std::uint32_t count() const { return static_cast<std::uint32_t>(lengths.size()); }

    QString displayName(std::uint32_t record) const
    {
        const std::string_view name = names[record];
        return name.empty() ? QString("record %1").arg(record + 1) : QString::fromUtf8(QByteArrayView(name));
    }
};

/// What a gapped run knows beyond where its alignments lie.
struct GappedDetails {
    struct OfMatch {
        EditCounts counts;
        std::uint64_t firstEdit;
        std::uint64_t firstLetter;
        std::uint32_t editCount;
        bool isOneToOne;
    };

    std::vector<OfMatch> matches;
    std::vector<Edit> edits;
    std::string
        letters; ///< Of each column that is no match: the reference's and the query's, where it has one.
    QList<QByteArray> referenceBlocks; ///< Still compressed.

    std::span<const Edit> editsOf(std::size_t match) const
    {
        return std::span(edits).subspan(matches[match].firstEdit, matches[match].editCount);
    }

    /// From a match's first on.
    std::string_view lettersOf(std::size_t match) const
    {
        return std::string_view(letters).substr(matches[match].firstLetter);
    }
};

/// Whether the upper-case letters of a mismatch are both known bases.
inline bool isSubstitution(char reference, char query)
{
    constexpr std::string_view bases = "ACGT";
    return bases.find(reference) != std::string_view::npos && bases.find(query) != std::string_view::npos;
}

/// The bulk results of a run, in memory, for viewing.
struct Alignment {
    RecordList reference;
    RecordList query;
    BulkVector<Match> matches;
    bool isGapped = false;
    GappedDetails gapped = {};
    bool hasBothStrands = true; ///< Whether both were searched.

    std::uint32_t queryLength(std::size_t match) const
    {
        return isGapped ? static_cast<std::uint32_t>(gapped.matches[match].counts.queryLength())
                        : matches[match].length;
    }

    double identity(std::size_t match) const
    {
        return isGapped ? gapped.matches[match].counts.identity() : 1;
    }
};

} // namespace warpbench::genome
