#pragma once

#include "core/genome/extend/chain_aligner.h"

namespace warpbench::genome {

/// A part of a chain's alignment, before it is extended, merged and judged.
struct Draft {
    EditPath path;
    SequencePair pair;
    uint32_t referenceRecord;
    bool isReverse;
    bool isOfPrimary;
    uint32_t inversionLength; ///< If it was rescued from the other strand, the least that it must reach.
    std::vector<uint32_t> chains;

    QuerySpan span(uint32_t queryLength) const
    {
        return QuerySpan{path.begin.query, path.end.query}.flippedIf(isReverse, queryLength);
    }
};

/// Turns the extended drafts of one query into alignments.
std::vector<ChainAlignment> finishDrafts(std::vector<Draft> drafts, const RecordRange& query,
                                         const AlignmentTexts& texts, const AlignRules& rules);

} // namespace warpbench::genome
