#include "core/genome/extend/chain_plan.h"

#include "core/genome/extend/piece_aligner.h"

#include <algorithm>

namespace warpbench::genome {
namespace {

using Blocks = std::vector<UngappedBlock>;
using Link = ScoredChain::Link;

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
            index += detourLength(links.subspan(index - 1));
            if (links[index].diagonal() == blocks.back().diagonal())
                blocks.back().length =
                    std::max(blocks.back().length, links[index].queryEnd() - blocks.back().query);
            else
                changeDiagonal(blocks, links[index]);
        }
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
    /// In a tandem repeat, a tile may lack the anchor of its own copy. Returns how many links after the first
    /// leave its diagonal for nothing, and so are to be skipped.
    std::size_t detourLength(std::span<const Link> links) const
    {
        constexpr std::size_t longest = 4096;
        constexpr uint32_t shortestShift = 4;
        const Link& first = links.front();
        if (shiftBetween(first, links[1]) < shortestShift)
            return 0;
        std::int64_t detourLoss = 0;
        std::int64_t straightLoss = 0; // Over the same bases of the query.
        for (std::size_t index = 1; index < std::min(links.size(), longest); ++index) {
            const Link& link = links[index];
            const uint32_t shift = shiftBetween(links[index - 1], link);
            detourLoss += shift > 0 ? m_scores.gapCost(shift) : 0;
            if (link.diagonal() == first.diagonal())
                return straightLoss <= detourLoss ? index - 1 : 0;
            if (link.queryEnd() + first.diagonal() > m_pair.last.reference)
                break;
            const uint32_t passed = links[index - 1].queryEnd();
            const uint32_t begin = shift > 0 ? std::max(passed, link.query) : passed;
            const auto lossAlong = [&](const Link& guide) {
                return lossIn({static_cast<uint32_t>(begin + guide.diagonal()), begin, link.queryEnd() - begin});
            };
            detourLoss += lossAlong(link);
            straightLoss += lossAlong(first);
            if (straightLoss > 2 * (detourLoss + m_scores.gapCost(shiftBetween(first, link))))
                break;
        }
        return 0;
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
