#pragma once

#include "core/genome/chain/anchor_links.h"
#include "core/genome/sequence/reference.h"

#include <span>

namespace warpbench::genome {

/// Bases that are paired without gaps. Both positions count within their records, the query's along the
/// strand that matches the reference.
struct UngappedBlock {
    uint32_t reference;
    uint32_t query;
    uint32_t length;

    uint32_t referenceEnd() const { return reference + length; }
    uint32_t queryEnd() const { return query + length; }
    std::int64_t diagonal() const { return std::int64_t{reference} - query; }
};

/// From 0, on the strand that was typed unless said otherwise.
struct QuerySpan {
    uint32_t begin;
    uint32_t end;

    uint32_t length() const { return end - begin; }

    /// The same bases, counted along the other strand of their record.
    QuerySpan flippedIf(bool isReverse, uint32_t recordLength) const
    {
        return isReverse ? QuerySpan{recordLength - end, recordLength - begin} : *this;
    }
};

/// Anchors whose ends rise in both sequences. Neighbours may overlap.
struct ScoredChain {
    struct Link : UngappedBlock {
        std::int64_t total; ///< The score of the chain up to its end.
    };

    uint32_t referenceRecord = 0;
    uint32_t queryLength = 0; ///< Of the record.
    bool isReverse = false;
    bool isOutclassed = false;    ///< It lies inside one that is far better, and so can only be a rival.
    std::int64_t unsureScore = 0; ///< Of its anchors that have unseen rivals.
    std::vector<Link> links;

    std::int64_t score() const { return links.back().total; }

    /// Turns a span of the matching strand into one of the typed strand, or back.
    QuerySpan flipped(QuerySpan span) const { return span.flippedIf(isReverse, queryLength); }

    QuerySpan span() const { return flipped({links.front().query, links.back().queryEnd()}); }

    /// Of the anchors that lie mostly within `range`.
    std::int64_t scoreWithin(QuerySpan range) const;
};

/// The anchors of a run of tiles, and what their positions count from.
struct LinkedAnchors {
    std::span<const Anchor> anchors;
    const RecordTable& reference;
    uint64_t volumeStart;
    QuerySpan record; ///< The query's place in its batch's text.
};

/// Follows the links back from the best ends. Each anchor is in at most one chain.
std::vector<ScoredChain> traceChains(const LinkedAnchors& run, int32_t minScore);

/// Joins chains of one query across long indels, and across the ends of runs of tiles. Returns the best
/// first.
std::vector<ScoredChain> joinChains(std::vector<ScoredChain> chains, const LinkRules& rules);

} // namespace warpbench::genome
