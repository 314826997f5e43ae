#pragma once

#include "core/align/result/match_set.h"

#include <optional>

namespace warpbench::align {

struct FoundPlace {
    std::size_t match;
    std::optional<std::uint32_t>
        referenceOffset; ///< In the match, if a position of the reference was asked for.
};

/// The longest match at what a user typed: a record's name or a part of it, then perhaps a position or a
/// range, as in chr2:1,500,000. The reference is tried first, and its only record needs no name. Throws an
/// Error that says what was not found.
FoundPlace findPlace(const MatchSet& set, const QString& text);

} // namespace warpbench::align
