#pragma once

#include "core/genome/seed/matcher.h"
#include "core/genome/sequence/reference.h"

namespace warpbench::genome {

/// Gathers one query text's matches from all pages, and gives what one index of the whole would have.
///
/// A match's text occurs twice in the reference exactly if another match covers the same part of the query.
/// So uniqueness across pages needs only the longest matches of each, and no second search.
class MatchMerger {
public:
    /// The text is held in tiles of `tileSize` positions, which are merged side by side.
    MatchMerger(const Reference& reference, uint32_t querySize, bool keepsAll, uint32_t tileSize = 1 << 22);

    /// In any order. Those of length 0 are left out.
    void add(std::span<const RawMatch> matches);

    /// Call it after each page. It drops the matches that others cover.
    void settle(const std::stop_token& stop);

    void handOn(const Matcher::MatchSink& sink, const std::stop_token& stop);

    uint64_t sizeBytes() const;

private:
    struct Tile {
        BulkVector<RawMatch> matches;
        std::size_t settledCount = 0;
        uint32_t reach = 0; ///< The furthest query position that its matches cover.
    };

    void forEachTile(const std::stop_token& stop, const std::function<void(std::size_t, Tile&)>& work);

    const Reference* m_reference;
    uint32_t m_querySize;
    bool m_keepsAll;
    uint32_t m_tileSize;
    std::vector<Tile> m_tiles;
};

} // namespace warpbench::genome
