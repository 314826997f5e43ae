#pragma once

#include "core/align/result/match_set.h"

#include <memory>

namespace warpbench::test {

/// Against one record of 1,000 bases: "late" matches its end, "lost" nothing, and "back" its start, reversed.
inline std::shared_ptr<align::MatchSet> sampleMatches()
{
    auto set = std::make_shared<align::MatchSet>();
    set->reference.append("chr", 1000);
    set->query.append("late", 400);
    set->query.append("lost", 100);
    set->query.append("<b>back", 500);
    set->matches = {{0, 600, 0, 0, 400, 0}, {0, 900, 2, 10, 20, 0}, {0, 0, 2, 50, 450, 1}};
    return set;
}

} // namespace warpbench::test
