#pragma once

#include "core/identity/align/claims.h"
#include "core/identity/align/pair_tally.h"

#include <vector>

namespace warpbench::identity {

struct Alignment {
    Interval query;
    Interval reference;
    bool isReverse = false;
    Tally tally;
    std::int64_t score = 0;
};

/// Grows an alignment from an anchor to its two ends. Nearly all of it is the tiles' own extensions. But a
/// tile's anchor may lie in the wrong copy of a repeat, and then the alignment goes on past it.
class Grower {
public:
    Grower(const IndexView& index, const uint64_t* query, std::span<const Tile> tiles)
        : m_reference(index.words), m_query(query), m_tiles(tiles), m_isVisited(tiles.size())
    {
    }

    /// It keeps within the two intervals.
    Alignment grow(const Anchor& anchor, uint32_t tile, Interval queryRoom, Interval referenceRoom);

    /// Whether an alignment has gone through the tile's anchor.
    bool hasVisited(uint32_t tile) const { return m_isVisited[tile]; }

private:
    struct End;

    void advance(End& end, Alignment& alignment);
    Extension extensionOf(const End& end, uint32_t next) const;
    Extension extendAfresh(const End& end, uint32_t next) const;
    bool leadsPast(const End& end, uint32_t tile) const;

    const uint64_t* m_reference;
    const uint64_t* m_query;
    std::span<const Tile> m_tiles;
    std::vector<bool> m_isVisited;
};

} // namespace warpbench::identity
