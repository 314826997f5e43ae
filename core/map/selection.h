#pragma once

#include "core/genome/extend/chain_aligner.h"

namespace warpbench::map {

struct SelectionRules {
    genome::AlignRules align;
    bool isSensitive; ///< The seeds find so much that an alignment must be shown to be more than chance.
    uint32_t secondaries;
};

/// Of one query's alignments, those that are worth reporting, the best first, with their roles and qualities.
std::vector<genome::Alignment> selectAlignments(std::vector<genome::ChainAlignment> candidates,
                                                const genome::ChainedQuery& query,
                                                const genome::AlignmentTexts& texts,
                                                const SelectionRules& rules);

} // namespace warpbench::map
