#pragma once

#include "core/genome/call/segments.h"

#include <optional>

namespace warpbench::genome {

/// Below this mapping quality, a place is only a guess.
constexpr int leastSureQuality = 5;

/// How one haplotype lies on the reference. No query base is in two segments, and each list is in the order
/// of the query.
struct Placement {
    std::vector<Segment> placed; ///< The one sure partner of their reference bases.
    std::vector<Segment> copies; ///< Of bases that another has, or of a repeat.
    std::vector<Segment> unsure; ///< Those copies whose place is only a guess.

    /// If the haplotype shows that the reference is a draft: those of its bases that are placed.
    std::optional<Regions> inDraft;

    /// `segments` are sound, and none is of a secondary alignment.
    static Placement of(std::vector<Segment> segments, const AlignmentSet& set);

    /// The long copies that nothing around them shows to lie elsewhere. Their place has two claims.
    std::vector<Segment> rivals(const AlignmentSet& set) const;

    /// Whether two neighbours along the query only join the ends of two of the reference's contigs.
    bool joinsContigs(const Segment& last, const Segment& next, const AlignmentSet& set) const;

    /// Makes copies of the placed segments with these indexes.
    void unplace(std::span<const std::size_t> indexes);
};

} // namespace warpbench::genome
