#include "core/identity/align/pair_tally.h"

#include "core/identity/align/genome.h"
#include "core/identity/align/paralogs.h"

#include <optional>
#include <utility>

namespace warpbench::identity {
namespace {

/// An alignment must score as much as this many matches. It is nucmer's least cluster.
constexpr uint32_t leastBases = 65;
constexpr std::int64_t leastScore = 6 * std::int64_t{leastBases};

/// Tiles that are joined, one to the next.
struct Chain {
    uint32_t begin;
    uint32_t end;
    std::int64_t score;
};

/// The best come first.
std::vector<Chain> chainsIn(std::span<const Tile> tiles)
{
    std::vector<Chain> chains;
    bool isJoined = false;
    for (uint32_t place = 0; place < tiles.size(); ++place) {
        const Tile& tile = tiles[place];
        if (!tile.anchor.isUnique())
            continue;
        if (!std::exchange(isJoined, tile.forward.isJoined))
            chains.push_back({place, place, 0});
        chains.back().end = place + 1;
        chains.back().score += tile.forward.score() + tile.backward.score();
    }
    std::ranges::stable_sort(chains, std::greater(), &Chain::score);
    return chains;
}

class Tallier {
public:
    Tallier(const SeedIndex& index, const Genome& query, std::span<const Tile> tiles)
        : m_index(index.view()),
          m_query(query.words.data()),
          m_tiles(tiles),
          m_grower(m_index, m_query, tiles),
          m_inQuery(query.tileCount() * tileBases, tileBases / 2),
          m_inReference(index.genome.tileCount() * tileBases, tileBases / 2)
    {
    }

    std::vector<Alignment> run()
    {
        for (const Chain& chain : chainsIn(m_tiles))
            takeChain(chain);
        for (uint32_t position = 0;
             (position = m_inQuery.nextFree(position)) / tileBases + 1 < m_tiles.size();)
            position = searchAgainFrom(position);
        return std::move(m_taken);
    }

private:
    /// It starts where two anchors agree, if it can, since a lone one may be in the wrong copy of a repeat.
    void takeChain(const Chain& chain)
    {
        for (const bool mustAgree : {true, false}) {
            for (uint32_t place = chain.begin; place < chain.end; ++place) {
                const Tile& tile = m_tiles[place];
                if (tile.anchor.isUnique() && !m_grower.hasVisited(place) &&
                    (!mustAgree || (tile.forward.isJoined && tile.forward.shift == 0)))
                    take(grownFrom(tile.anchor, place));
            }
        }
    }

    /// A tile has one anchor, and none in a repeat. So a short contig or block may be left, or a repeat's
    /// copy. Returns where to go on.
    uint32_t searchAgainFrom(uint32_t position)
    {
        const uint32_t tile = position / tileBases;
        const Interval room = m_inQuery.freeAround(position);
        if (room.length() < leastBases)
            return room.end;
        const uint32_t end = std::min(room.end, (tile + 1) * tileBases);
        if (m_tiles[tile].anchor.kind == Anchor::Kind::None) // Then all its seeds have been tried.
            return end;
        SeedRoller seed;
        for (; position < std::min(room.end, end + seedBases - 1); ++position) {
            if (!seed.take(baseAt(m_query, position)))
                continue;
            if (const std::optional<Alignment> best = bestFrom(seed, position + 1 - seedBases)) {
                take(*best);
                return std::max(best->query.end, position + 1);
            }
        }
        return end;
    }

    /// Nothing if the seed has no hit.
    std::optional<Alignment> bestFrom(const SeedRoller& seed, uint32_t start)
    {
        constexpr int mostCopies = 8;
        std::optional<Alignment> best;
        int copies = 0;
        forEachHit(m_index, m_query, start, seed, [&](const Anchor& hit) {
            const Alignment alignment = copies < mostCopies ? grownFrom(hit, start / tileBases) : Alignment{};
            copies += alignment.score > 0 ? 1 : 0;
            if (!best || alignment.score > best->score)
                best = alignment;
        });
        return best;
    }

    Alignment grownFrom(const Anchor& anchor, uint32_t tile)
    {
        const Interval queryRoom = m_inQuery.freeAround(anchor.query(tile));
        const Interval referenceRoom = m_inReference.freeAround(anchor.reference);
        if (std::min(queryRoom.length(), referenceRoom.length()) < leastBases)
            return {};
        return m_grower.grow(anchor, tile, queryRoom, referenceRoom);
    }

    void take(const Alignment& alignment)
    {
        if (alignment.score < leastScore || isOnWrongCopy(alignment, m_index, m_query))
            return;
        m_inQuery.add(alignment.query);
        m_inReference.add(alignment.reference);
        m_taken.push_back(alignment);
    }

    IndexView m_index;
    const uint64_t* m_query;
    std::span<const Tile> m_tiles;
    Grower m_grower;
    Claims m_inQuery;
    Claims m_inReference;
    std::vector<Alignment> m_taken;
};

} // namespace

Tally tallyOf(const SeedIndex& index, const Genome& query, std::span<const Tile> tiles)
{
    const std::vector<Alignment> alignments = Tallier(index, query, tiles).run();
    Tally all;
    for (const Alignment& alignment : alignments)
        all += alignment.tally;
    Tally kept;
    for (const Alignment& alignment : alignments) {
        if (!isParalogous(alignment, all.identity(), index.view(), query.words.data()))
            kept += alignment.tally;
    }
    return kept;
}

} // namespace warpbench::identity
