#pragma once

#include "core/genome/chain/query_claims.h"
#include "core/genome/extend/edit_path.h"
#include "core/genome/extend/piece_aligner.h"
#include "core/genome/sequence/query_batch.h"

namespace warpbench::genome {

/// A query record, or a part of one, with the chains that were found in it.
struct ChainedQuery {
    RecordRange range;
    std::vector<ScoredChain> chains = {}; ///< The best first.
    ChainChoice choice = {};
};

struct ChainAlignment {
    Alignment alignment;
    std::vector<uint32_t> chains; ///< Those that it was made from.
};

/// What chains are aligned on. The batch has only the forward strands.
struct AlignmentTexts {
    const Reference& reference;
    const QueryBatch& batch;

    SequencePair pairOf(uint32_t referenceRecord, const RecordRange& query, bool isReverse) const;
};

/// Aligns the chosen chains of each query: between their anchors, and beyond their ends. A chain may give
/// several alignments or none, and chains that run into each other give one.
std::vector<std::vector<ChainAlignment>> alignChains(std::span<const ChainedQuery> queries,
                                                     const AlignmentTexts& texts, const AlignRules& rules,
                                                     const PieceAligner& align, const std::stop_token& stop);

} // namespace warpbench::genome
