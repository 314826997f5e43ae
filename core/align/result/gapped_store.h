#pragma once

// What a gapped run stores beside its matches. docs/project-format.md lists the series.

#include "core/genome/call/alignment.h"
#include "core/genome/extend/placement.h"
#include "core/genome/sequence/reference.h"
#include "core/job/job.h"

namespace warpbench {
class Project;
}

namespace warpbench::align {

/// Appends. `letters` are as in GappedDetails.
void storeEdits(std::span<const genome::Path> paths, std::string_view letters, const JobContext& context);

void storeOneToOne(const std::vector<bool>& isOneToOne, const JobContext& context);

/// Only the parts that have alignments.
void storeReferenceLetters(const genome::Reference& reference, std::span<const genome::Placement> placements,
                           const JobContext& context);

/// Appends those of a saved run.
void copyEdits(const Project& project, qint64 runId, const JobContext& context);

/// As GappedDetails holds them.
void storeReferenceBlocks(const QList<QByteArray>& blocks, const JobContext& context);

/// For an alignment whose records and matches are loaded. Throws if the run is damaged.
genome::GappedDetails loadGappedDetails(const Project& project, qint64 runId,
                                        const genome::Alignment& alignment, const std::stop_token& stop);

/// Reads the stored letters of a reference, a block at a time.
class ReferenceLetters {
public:
    explicit ReferenceLetters(const genome::Alignment& alignment);

    /// In upper case, for a position that an alignment covers. Throws if the run is damaged.
    char at(uint32_t record, uint32_t offset);

private:
    const QList<QByteArray>& m_blocks;
    std::vector<uint64_t> m_starts;
    qsizetype m_index = -1;
    QByteArray m_letters;
};

} // namespace warpbench::align
