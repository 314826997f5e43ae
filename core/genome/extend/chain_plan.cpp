#include "core/genome/extend/chain_plan.h"

#include "core/genome/extend/piece_aligner.h"

#include <algorithm>
#include <optional>

namespace warpbench::genome {
namespace {

using Blocks = std::vector<UngappedBlock>;
using Link = ScoredChain::Link;

constexpr uint32_t shortestDetourShift = 4;

UngappedBlock partOf(const UngappedBlock& block, uint32_t begin, uint32_t end)
{
    return {block.reference + begin, block.query + begin, end - begin};
}

uint32_t shiftBetween(const UngappedBlock& block, const UngappedBlock& next)
{
    return static_cast<uint32_t>(std::abs(next.diagonal() - block.diagonal()));
}

/// How many bases both sequences have between the two. It is negative for an overlap.
std::int64_t roomBetween(const UngappedBlock& block, const UngappedBlock& next)
{
    return std::min(std::int64_t{next.reference} - block.referenceEnd(),
                    std::int64_t{next.query} - block.queryEnd());
}

class Planner {
public:
    Planner(const SequencePair& pair, const TwoPieceScores& scores)
        : m_pair(pair), m_scores(scores), m_worstDrop(2 * scores.gapCost(1))
    {
    }

    /// The chain as one block for each stay on a diagonal.
    Blocks diagonalsOf(std::span<const Link> links) const
    {
        Blocks blocks{links.front()};
        for (std::size_t index = 1; index < links.size(); ++index) {
            if (const std::size_t skipped = detourLength(blocks.back(), links.subspan(index)); skipped > 0) {
                index += skipped;
                blocks.back().length = links[index - 1].queryEnd() - blocks.back().query;
            }
            if (links[index].diagonal() == blocks.back().diagonal())
                blocks.back().length =
                    std::max(blocks.back().length, links[index].queryEnd() - blocks.back().query);
            else
                changeDiagonal(blocks, links[index]);
        }
        while (blocks.size() > 1 && takeOver(blocks[blocks.size() - 2], blocks.back()))
            blocks.pop_back();
        while (blocks.size() > 1 && takeOver(blocks[1], blocks.front()))
            blocks.erase(blocks.begin());
        return blocks;
    }

    /// Leaves out where mismatches lie so thick that two gaps could do better.
    void appendCleanParts(const UngappedBlock& block, Blocks& parts) const
    {
        const int32_t match = m_scores.bases.match;
        uint32_t begin = 0;
        uint32_t end = 0;
        uint32_t passed = 0;
        std::int64_t score = 0;
        std::int64_t best = 0;
        const auto matchUpTo = [&](uint32_t offset) {
            score += std::int64_t{offset - std::exchange(passed, offset + 1)} * match;
            end = score > best ? offset : end;
            best = std::max(best, score);
        };
        const auto endPart = [&] {
            if (best >= 12L * match)
                parts.push_back(partOf(block, begin, end));
            begin = end = passed;
            score = best = 0;
        };
        m_pair.forEachMismatchIn(block, m_scores.bases, [&](uint32_t offset, int32_t mismatch) {
            matchUpTo(offset);
            score += mismatch;
            if (score < 0 || best - score > m_worstDrop)
                endPart();
        });
        matchUpTo(block.length);
        endPart();
    }

    /// What a block's mismatches cost, against matches.
    std::int64_t lossIn(const UngappedBlock& block) const
    {
        std::int64_t loss = 0;
        m_pair.forEachMismatchIn(block, m_scores.bases, [&](uint32_t /*offset*/, int32_t score) {
            loss += m_scores.bases.match - score;
        });
        return loss;
    }

private:
    /// Those bases of the query on the diagonal of `guide`, if the reference reaches that far.
    std::optional<UngappedBlock> along(const UngappedBlock& guide, QuerySpan span) const
    {
        if (span.begin + guide.diagonal() < 0 || span.end + guide.diagonal() > m_pair.last.reference)
            return std::nullopt;
        return UngappedBlock{static_cast<uint32_t>(span.begin + guide.diagonal()), span.begin, span.length()};
    }

    /// Whether a diagonal with `loss` may be another copy of a repeat that has `otherLoss`.
    bool isComparable(std::int64_t loss, std::int64_t otherLoss) const
    {
        return loss <= 2 * (otherLoss + m_scores.gapCost(24));
    }

    /// In a tandem repeat, a tile may lack the anchor of its own copy, and the chain then wanders among the
    /// others. Returns how many of the links are best replaced by going straight on from `block`.
    std::size_t detourLength(const UngappedBlock& block, std::span<const Link> links) const
    {
        constexpr std::size_t longest = 4096;
        if (shiftBetween(block, links.front()) < shortestDetourShift)
            return 0;
        std::size_t length = 0;
        std::int64_t bestGain = 0;
        std::int64_t gaps = 0;
        std::int64_t detourLoss = 0;
        std::int64_t straightLoss = 0;
        const UngappedBlock* previous = &block;
        for (std::size_t index = 0; index < std::min(links.size(), longest); previous = &links[index++]) {
            const Link& link = links[index];
            gaps += m_scores.gapCost(shiftBetween(*previous, link));
            const std::int64_t gain =
                gaps + detourLoss - straightLoss - m_scores.gapCost(shiftBetween(block, link));
            length = gain > bestGain ? index : length;
            bestGain = std::max(bestGain, gain);

            const uint32_t begin = previous->diagonal() == link.diagonal() ? 0 : link.query;
            const QuerySpan span{std::max(begin, previous->queryEnd()), link.queryEnd()};
            const auto detour = along(link, span);
            const auto straight = along(block, span);
            if (!detour || !straight || link.diagonal() == block.diagonal())
                break;
            detourLoss += lossIn(*detour);
            straightLoss += lossIn(*straight);
            if (!isComparable(straightLoss, detourLoss))
                break;
        }
        return length;
    }

    /// A chain that ends in such a repeat may end on any copy. Grows `block` over its outer neighbour, if
    /// that scores better.
    bool takeOver(UngappedBlock& block, const UngappedBlock& outer) const
    {
        const uint32_t shift = shiftBetween(block, outer);
        const auto straight = along(block, {outer.query, outer.queryEnd()});
        const auto both =
            along(block, {std::min(block.query, outer.query), std::max(block.queryEnd(), outer.queryEnd())});
        if (shift < shortestDetourShift || !straight || !both)
            return false;
        const std::int64_t loss = lossIn(*straight);
        const std::int64_t outerLoss = lossIn(outer);
        if (!isComparable(loss, outerLoss) || loss > outerLoss + m_scores.gapCost(shift))
            return false;
        block = *both;
        return true;
    }

    /// Brings the last block and `next` as close as they match, and no closer.
    void changeDiagonal(Blocks& blocks, UngappedBlock next) const
    {
        UngappedBlock& last = blocks.back();
        if (const std::int64_t room = roomBetween(last, next); room > QueryTile::length / 4) {
            const auto limit = static_cast<uint32_t>(room);
            last.length +=
                m_pair.matchAfter({last.referenceEnd(), last.queryEnd()}, limit, m_scores.bases, m_worstDrop)
                    .length;
            const uint32_t more =
                m_pair.matchBefore({next.reference, next.query}, limit, m_scores.bases, m_worstDrop).length;
            next = {next.reference - more, next.query - more, next.length + more};
        }
        if (const std::int64_t room = roomBetween(last, next); room < 0) {
            const auto overlap = static_cast<uint32_t>(-room);
            if (overlap >= next.length)
                return;
            const uint32_t shared = std::min(overlap, last.length);
            const uint32_t kept = bestChange(partOf(last, last.length - shared, last.length),
                                             partOf(next, overlap - shared, overlap));
            last.length -= shared - kept;
            next = partOf(next, overlap - shared + kept, next.length);
        }
        blocks.push_back(next);
    }

    /// How far to follow one of two blocks of the same length, before changing to the other.
    uint32_t bestChange(const UngappedBlock& one, const UngappedBlock& other) const
    {
        std::vector<std::pair<uint32_t, int32_t>> gains; // From going on past an offset.
        const int32_t match = m_scores.bases.match;
        m_pair.forEachMismatchIn(one, m_scores.bases, [&](uint32_t offset, int32_t score) {
            gains.emplace_back(offset, score - match);
        });
        m_pair.forEachMismatchIn(other, m_scores.bases, [&](uint32_t offset, int32_t score) {
            gains.emplace_back(offset, match - score);
        });
        std::ranges::sort(gains);
        uint32_t length = 0;
        for (std::int64_t sum = 0, best = 0; const auto& [offset, gain] : gains) {
            sum += gain;
            length = sum > best ? offset + 1 : length;
            best = std::max(best, sum);
        }
        return length;
    }

    const SequencePair& m_pair;
    const TwoPieceScores& m_scores;
    int32_t m_worstDrop;
};

/// How many bases on each side of where two blocks meet are left to dynamic programming.
struct Junction {
    uint32_t margin = 16;

    /// These may take in whole blocks. Short ones next to a long indel often lie on the wrong copy of a
    /// repeat, and would break it in two.
    uint32_t reachBack = 0;
    uint32_t reachOn = 0;
};

Junction junctionOf(const UngappedBlock& block, const UngappedBlock& next, const Planner& planner)
{
    Junction junction;
    const uint32_t shift = shiftBetween(block, next);
    const uint32_t reach =
        shift < 10 ? 0 : std::min({2 * shift, 300U, static_cast<uint32_t>(maxPieceCells / 8 / shift)});
    // One gap between two long blocks is already the best there is, unless a mismatch lies near.
    if (roomBetween(block, next) == 0 &&
        std::min(block.length, next.length) >= std::max(2 * junction.margin, reach) &&
        (shift > 300 || planner.lossIn(partOf(block, block.length - junction.margin, block.length)) +
                                planner.lossIn(partOf(next, 0, junction.margin)) ==
                            0))
        return {0, 0, 0};
    junction.reachBack = block.length < 2 * reach ? reach : std::min(reach, 32U);
    junction.reachOn = next.length < 2 * reach ? reach : std::min(reach, 32U);
    return junction;
}

/// Takes the margins from each block. A block with nothing left is passed over, unless the piece would grow
/// long: then its middle is a point that the alignment goes through.
Blocks coresOf(const Blocks& blocks, const Planner& planner)
{
    constexpr uint32_t usualPiece = 200;
    std::vector<Junction> junctions(blocks.size() + 1); // Before each block, and after the last.
    std::vector<QuerySpan> trusted{{blocks.front().query, blocks.front().queryEnd()}};
    for (std::size_t index = 1; index < blocks.size(); ++index) {
        junctions[index] = junctionOf(blocks[index - 1], blocks[index], planner);
        trusted.push_back({std::max(blocks[index].query + junctions[index].reachOn, trusted.back().begin),
                           blocks[index].queryEnd()});
    }
    for (std::size_t index = blocks.size() - 1; index > 0; --index) {
        const uint32_t end = trusted[index - 1].end;
        trusted[index - 1].end =
            std::min(end - std::min(end, junctions[index].reachBack), trusted[index].end);
    }

    Blocks cores;
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        const UngappedBlock& block = blocks[index];
        const uint32_t begin = std::max(trusted[index].begin, block.query + junctions[index].margin);
        const uint32_t end = std::min(trusted[index].end,
                                      block.queryEnd() - std::min(junctions[index + 1].margin, block.length));
        const UngappedBlock middle = partOf(block, block.length / 2, block.length / 2);
        const bool isTrusted = trusted[index].begin <= middle.query && middle.query <= trusted[index].end;
        if (begin < end)
            cores.push_back(partOf(block, begin - block.query, end - block.query));
        else if (index == 0 || index + 1 == blocks.size() ||
                 (isTrusted && roomBetween(cores.back(), middle) >= usualPiece) ||
                 pieceBetween(cores.back(), blocks[index + 1]).cellCount() > maxPieceCells / 8)
            cores.push_back(middle);
    }
    return cores;
}

} // namespace

std::vector<UngappedBlock> planChain(const ScoredChain& chain, const SequencePair& pair,
                                     const TwoPieceScores& scores)
{
    const Planner planner(pair, scores);
    Blocks blocks;
    for (const UngappedBlock& diagonal : planner.diagonalsOf(chain.links))
        planner.appendCleanParts(diagonal, blocks);
    return blocks.empty() ? blocks : coresOf(blocks, planner);
}

Piece pieceBetween(const UngappedBlock& block, const UngappedBlock& next)
{
    const uint32_t rows = next.query - block.queryEnd();
    const uint32_t columns = next.reference - block.referenceEnd();
    const uint32_t shared = std::min(rows, columns);
    return {0, rows, columns, 16 + std::min(shared / 14, 64 + shared / 64), 0};
}

} // namespace warpbench::genome
