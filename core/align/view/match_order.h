#pragma once

#include "core/align/result/match_set.h"

#include <stop_token>

namespace warpbench::align {

/// The columns of the match table. Only alignments have an identity, and only a mapping's a quality.
enum class MatchField : std::uint8_t {
    Reference,
    ReferenceStart,
    Query,
    QueryStart,
    Length,
    Strand,
    Identity,
    Quality,
};

/// The matches' indices, sorted by a field. Records sort in file order, then by start. Ties keep their order.
std::vector<std::uint32_t> sortedOrder(const MatchSet& set, MatchField field, bool descending,
                                       const std::stop_token& stop = {});

} // namespace warpbench::align
