#pragma once

#include "core/genome/chain/anchor_finder.h"
#include "core/genome/extend/chain_aligner.h"
#include "core/map/presets.h"

#include <optional>

namespace warpbench {
class PhaseLog;
}

namespace warpbench::map {

/// What one device does for a mapping.
struct Backend {
    std::shared_ptr<genome::AnchorFinder> anchors;
    genome::PieceAligner align = genome::alignPiecesOnCpu;
};

/// How one query file is mapped.
struct Method {
    Preset preset;
    std::optional<Preset> leftovers; ///< For what that leaves unaligned, with sensitive seeds.
    uint32_t secondaries = 0;        ///< The most that are kept for each primary alignment.
    /// What an alignment of that second pass must score, in matches, unless it places most of what was left.
    int32_t leftoverScore = 0;

    /// `isChosen` if the user did not ask for that preset. `weakShare` is as Preset::suitedTo() takes it.
    static Method of(const Preset& preset, bool isChosen, double weakShare, uint32_t secondaries);
};

/// Joins the genome stages of a mapping. A record's alignments depend on nothing but itself and the method.
class Mapper {
public:
    Mapper(const genome::Reference& reference, const Backend& backend, PhaseLog& log, std::stop_token stop)
        : m_reference(reference), m_backend(backend), m_log(log), m_stop(std::move(stop))
    {
    }

    /// By record, and in each the best first.
    std::vector<genome::Alignment> map(const genome::QueryBatch& batch, const Method& method) const;

    /// One pass over parts of a batch, which rise and do not overlap. Returns the alignments of each, the
    /// best first.
    std::vector<std::vector<genome::Alignment>> mapRanges(const genome::QueryBatch& batch,
                                                          std::span<const genome::RecordRange> ranges,
                                                          const Preset& preset, Seeding seeding,
                                                          uint32_t secondaries) const;

    /// Frees the indexes that `method` does not use.
    void keepIndexesFor(const Method& method) const;

private:
    std::vector<genome::ChainedQuery> chain(const genome::QueryBatch& batch,
                                            std::span<const genome::RecordRange> ranges, const Preset& preset,
                                            Seeding seeding, uint32_t secondaries) const;

    const genome::Reference& m_reference;
    const Backend& m_backend;
    PhaseLog& m_log;
    std::stop_token m_stop;
};

} // namespace warpbench::map
