#pragma once

#include "core/identity/align/anchor.h"

namespace warpbench::identity {

/// A stretch of an alignment, from an anchor on.
struct Extension {
    std::uint16_t queryBases = 0;
    std::int16_t shift = 0; ///< How many more bases of the reference it has.
    std::uint16_t mismatches = 0;
    std::uint16_t gapBases = 0;
    std::uint16_t unknowns = 0; ///< Columns with an unknown base, which count for nothing.
    bool isJoined = false;      ///< It ends at the next anchor.
    bool hasEnded = false;      ///< It would be no longer with a higher limit.

    WARPBENCH_HOST_DEVICE int referenceBases() const { return queryBases + shift; }

    /// The known bases of both that it has passed.
    WARPBENCH_HOST_DEVICE int span() const { return queryBases + referenceBases() - 2 * unknowns; }

    /// Twice nucmer's: 3 for a match, and -7 for anything else.
    WARPBENCH_HOST_DEVICE int score() const { return 3 * span() - 20 * mismatches - 17 * gapBases; }
};

constexpr int noTarget = INT32_MAX;

/// Extends along both readers by wavefronts: for each cost, the furthest that each diagonal gets (Ukkonen).
/// As in nucmer, it gives up where the score cannot pass its best within about 200 bases.
class Extender {
public:
    /// The longest gap, and the longest that a target asks for. nucmer too crosses more between two matches.
    static constexpr int usualWidth = 64;
    static constexpr int widest = 85;

    /// It takes at most `limit` bases of the query, and is joined if it gets there with `targetShift`.
    WARPBENCH_HOST_DEVICE Extender(const Reader& query, const Reader& reference, uint32_t limit,
                                   int targetShift)
        : m_query(query),
          m_reference(reference),
          m_limit(limit),
          m_targetShift(targetShift),
          m_width(larger(targetShift, -targetShift) <= widest
                      ? larger(larger(targetShift, -targetShift), +usualWidth)
                      : usualWidth)
    {
    }

    WARPBENCH_HOST_DEVICE Extension extend()
    {
        // NOLINTNEXTLINE(*-avoid-c-arrays): std::array is not for device code.
        Extension cells[2][2 * widest + 1];
        Front last{cells[0] + widest, 0, 0};
        Front older{cells[1] + widest, 1, 0};
        slide(m_best);
        last.cells[0] = m_best;
        while (!m_best.isJoined && (!last.isEmpty() || !older.isEmpty())) {
            const Front next = advance(last, older);
            older = last;
            last = next;
        }
        m_best.hasEnded = !m_hasMetLimit;
        return m_best;
    }

private:
    /// Past an alignment's true end, a mismatch and a few matches come by chance, and would be a false SNP.
    static constexpr int leastGain = 12;

    /// The cells of one cost, by their shift.
    struct Front {
        Extension* cells;
        int low;
        int high;

        WARPBENCH_HOST_DEVICE bool isEmpty() const { return low > high; }
        WARPBENCH_HOST_DEVICE Extension operator[](int shift) const
        {
            return shift >= low && shift <= high ? cells[shift] : dead();
        }
    };

    /// A mismatch costs 1 and a gap's base 2, or else pairs of gaps would stand in for true SNPs. It takes
    /// the place of `older`.
    WARPBENCH_HOST_DEVICE Front advance(const Front& last, const Front& older)
    {
        const int low =
            larger(smaller(last.isEmpty() ? m_width : last.low, older.isEmpty() ? m_width : older.low - 1),
                   -m_width);
        const int high = smaller(
            larger(last.isEmpty() ? -m_width : last.high, older.isEmpty() ? -m_width : older.high + 1),
            m_width);
        const Extension earlierBest = m_best;
        Front front{older.cells, widest + 1, -widest - 1};
        Extension left = older[low - 1];
        for (int shift = low; shift <= high && !m_best.isJoined; ++shift) {
            Extension cell = next(left, last[shift], older[shift + 1]);
            left = older[shift];
            if (isDead(cell) || !mayRecover(cell, earlierBest)) {
                front.cells[shift] = dead();
                continue;
            }
            slide(cell);
            front.cells[shift] = cell;
            front.low = smaller(front.low, shift);
            front.high = shift;
            if (cell.isJoined || cell.score() > m_best.score() + leastGain)
                m_best = cell;
        }
        return front;
    }

    WARPBENCH_HOST_DEVICE static Extension dead() { return {UINT16_MAX}; }
    WARPBENCH_HOST_DEVICE static bool isDead(const Extension& cell) { return cell.queryBases == UINT16_MAX; }

    /// One difference further than the furthest of three diagonals. A mismatch wins a tie.
    WARPBENCH_HOST_DEVICE Extension next(const Extension& left, const Extension& own,
                                         const Extension& right) const
    {
        const int byMismatch = own.queryBases < m_limit ? own.queryBases + 1 : -1;
        const int byDeletion = isDead(left) ? -1 : left.queryBases;
        const int byInsertion = right.queryBases < m_limit ? right.queryBases + 1 : -1;
        const int reach = larger(byMismatch, larger(byDeletion, byInsertion));
        if (reach < 0)
            return dead();
        const Extension& beforeGap = reach == byDeletion ? left : right;
        Extension cell = reach == byMismatch ? own : beforeGap;
        cell.queryBases = static_cast<std::uint16_t>(reach);
        if (reach == byMismatch) {
            ++cell.mismatches;
        } else {
            ++cell.gapBases;
            cell.shift = static_cast<std::int16_t>(cell.shift + (reach == byDeletion ? 1 : -1));
        }
        return cell;
    }

    WARPBENCH_HOST_DEVICE bool mayRecover(const Extension& cell, const Extension& best) const
    {
        // With these it crosses about the same gaps as nucmer. A path of nothing but gaps must last across
        // the whole width, or one with false SNPs would take its place.
        const int mostLoss = 14 * m_width;
        const int breakSpan = 6 * m_width - 4;
        static_assert(14 * widest < 14 * blankBases - 100); // Each blank costs 14.
        const int loss = best.score() - cell.score();
        return loss <= mostLoss && loss / 3 + cell.span() - best.span() <= breakSpan;
    }

    WARPBENCH_HOST_DEVICE void slide(Extension& cell)
    {
        for (uint32_t length = wordBases; length == wordBases;) {
            const uint64_t ours = m_query.word(cell.queryBases);
            const uint64_t theirs = m_reference.word(cell.referenceBases());
            const uint64_t misses = matchesOf(ours, theirs) ^ lowBits;
            length = smaller(countMarks(~misses & (misses - 1) & lowBits), m_limit - cell.queryBases);
            if (const uint64_t unknowns = unknownsOf(ours, theirs); unknowns != 0 && length > 0)
                cell.unknowns = static_cast<std::uint16_t>(cell.unknowns +
                                                           countMarks(unknowns << 4 * (wordBases - length)));
            cell.queryBases = static_cast<std::uint16_t>(cell.queryBases + length);
        }
        m_hasMetLimit = m_hasMetLimit || cell.queryBases == m_limit;
        cell.isJoined = cell.queryBases == m_limit && cell.shift == m_targetShift;
    }

    Reader m_query;
    Reader m_reference;
    uint32_t m_limit;
    int m_targetShift;
    int m_width;
    Extension m_best;
    bool m_hasMetLimit = false;
};

/// All that is found of one tile of a query.
struct Tile {
    Anchor anchor;
    Extension forward;
    Extension backward; ///< Empty if the tile before is joined to this one.
};
static_assert(sizeof(Tile) == 32);

/// How far an anchor's neighbour is looked for.
constexpr uint32_t reachTiles = 64;

/// Half as far, so that two which do not see each other do not overlap.
constexpr uint32_t longestOpenExtension = (reachTiles - 1) * tileBases / 2;

/// The nearest tile on one side that has a unique anchor, or 0, which is blank.
WARPBENCH_HOST_DEVICE uint32_t nearestAnchor(const Tile* tiles, uint32_t tileCount, uint32_t tile,
                                             bool isForward)
{
    for (uint32_t count = 0; count < reachTiles; ++count) {
        tile = isForward ? tile + 1 : tile - 1;
        if (tile == 0 || tile >= tileCount)
            break;
        if (tiles[tile].anchor.isUnique())
            return tile;
    }
    return 0;
}

/// One query against one reference, in host or GPU memory. Each step is taken for all tiles before the next,
/// in any order.
struct PairView {
    static constexpr int stepCount = 3;

    const uint64_t* query;
    Tile* tiles;
    uint32_t tileCount;

    WARPBENCH_HOST_DEVICE void take(int step, const IndexView& index, uint32_t tile) const
    {
        if (step == 0)
            tiles[tile] = {
                tile == 0 || tile + 1 == tileCount ? Anchor() : findAnchor(index, query, tile), {}, {}};
        else if (tiles[tile].anchor.isUnique())
            extend(index, tile, step == 1);
    }

private:
    WARPBENCH_HOST_DEVICE void extend(const IndexView& index, uint32_t tile, bool isForward) const
    {
        const Anchor& anchor = tiles[tile].anchor;
        const Reader ours{query, anchor.query(tile), !isForward};
        const Reader theirs{index.words, anchor.reference, anchor.isReverse == isForward};
        const uint32_t other = nearestAnchor(tiles, tileCount, tile, isForward);
        const Anchor& neighbour = tiles[other].anchor;
        uint32_t limit = longestOpenExtension;
        int target = noTarget;
        if (other != 0 && isForward) {
            const auto shift = static_cast<int>(neighbour.diagonal(other) - anchor.diagonal(tile));
            limit = neighbour.query(other) - ours.position;
            if (neighbour.isReverse == anchor.isReverse)
                target = anchor.isReverse ? -shift : shift;
        } else if (other != 0) {
            limit = ours.position - neighbour.query(other) - tiles[other].forward.queryBases;
        }
        if (limit > 0)
            (isForward ? tiles[tile].forward : tiles[tile].backward) =
                Extender(ours, theirs, limit, target).extend();
    }
};

} // namespace warpbench::identity
