#pragma once

// What a gapped run stores beside its matches. docs/project-format.md lists the series.

#include "core/align/result/match_set.h"
#include "core/genome/sequence/reference.h"
#include "core/job/job.h"

namespace warpbench {
class Project;
}

namespace warpbench::align {

/// Appends.
void storeEdits(std::span<const genome::Alignment> alignments, const JobContext& context);

/// Appends, for a mapping.
void storeCountsAndQualities(std::span<const genome::Alignment> alignments, const JobContext& context);

/// The rest of a set: which alignments are one-to-one, the gaps, and the reference's letters.
void storeRest(const genome::AlignmentSet& set, const QList<QByteArray>& referenceBlocks,
               const JobContext& context);

/// As MatchSet holds them. Only the parts that have alignments keep their letters.
QList<QByteArray> referenceBlocksOf(const genome::Reference& reference,
                                    std::span<const genome::Alignment> alignments,
                                    const std::stop_token& stop);

/// For a set whose records and matches are loaded. Throws if the run is damaged.
void loadAlignments(const Project& project, qint64 runId, MatchSet& set, const std::stop_token& stop);

/// Reads the stored letters of a reference, a block at a time.
class ReferenceLetters {
public:
    explicit ReferenceLetters(const MatchSet& set) : m_set(set) {}

    /// In upper case, for a position that an alignment covers. Throws if the run is damaged.
    char at(uint32_t record, uint32_t offset);

private:
    const MatchSet& m_set;
    qsizetype m_index = -1;
    QByteArray m_letters;
};

} // namespace warpbench::align
