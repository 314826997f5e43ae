#include "core/genome/extend/path_cutter.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>

namespace warpbench::genome {
namespace {

/// Edits by their indexes.
struct EditRange {
    std::size_t begin;
    std::size_t end;
};

/// The runs of `range` in which the score never falls by more than `drop`. No end of one lowers its score.
std::vector<EditRange> risingRuns(std::span<const int32_t> scores, EditRange range, int32_t drop)
{
    std::vector<EditRange> runs;
    EditRange run{range.begin, range.begin};
    std::int64_t score = 0;
    std::int64_t best = 0;
    for (std::size_t index = range.begin; index < range.end; ++index) {
        score += scores[index];
        run.end = score > best ? index + 1 : run.end;
        best = std::max(best, score);
        if (score > 0 && best - score <= drop && index + 1 < range.end)
            continue;
        if (best > 0)
            runs.push_back(run);
        run = {index + 1, index + 1};
        score = best = 0;
    }
    return runs;
}

struct ScoredBlock : UngappedBlock {
    int32_t score;
};

/// The matches without gaps that 10 shared bases lead to. They hardly overlap in the query.
std::vector<ScoredBlock> matchesIn(const SequencePair& pair, const BaseScores& scores)
{
    constexpr uint32_t seedLength = 10;
    const uint32_t slotBits =
        static_cast<uint32_t>(std::bit_width(pair.last.reference - pair.first.reference)) + 1;
    const auto seedAt = [](StrandView text, uint32_t offset) {
        return text.word(offset) >> (64 - 4 * seedLength);
    };
    const auto slotOf = [&](uint64_t seed) { return seed * 0x9e3779b97f4a7c15 >> (64 - slotBits); };
    std::vector<uint32_t> positions(std::size_t{1} << slotBits, pair.first.reference);
    for (uint32_t position = pair.first.reference; position + seedLength <= pair.last.reference; ++position)
        positions[slotOf(seedAt(pair.reference, position))] = position;

    std::vector<ScoredBlock> matches;
    for (uint32_t position = pair.first.query; position + seedLength <= pair.last.query; ++position) {
        const uint64_t seed = seedAt(pair.query, position);
        const PathPoint hit{positions[slotOf(seed)], position};
        if (seedAt(pair.reference, hit.reference) != seed)
            continue;
        const int32_t xDrop = -3 * scores.transversion;
        const UngappedMatch before = pair.matchBefore(
            hit, std::min(hit.reference - pair.first.reference, hit.query - pair.first.query), scores, xDrop);
        const UngappedMatch after = pair.matchAfter(
            hit, std::min(pair.last.reference - hit.reference, pair.last.query - hit.query), scores, xDrop);
        matches.push_back(
            {{hit.reference - before.length, hit.query - before.length, before.length + after.length},
             before.score + after.score});
        position += after.length;
    }
    return matches;
}

/// Looks for the other strand of the query between two points. Only a cut that is made anyway needs no proof
/// that the matches fill much of the room.
std::optional<CutPath::Inversion> findInversion(PathPoint from, PathPoint to, const SequencePair& pair,
                                                uint32_t queryLength, const BaseScores& scores, bool isCut)
{
    constexpr uint32_t shortest = 16;
    constexpr uint32_t longest = 10'000; // A longer one has a chain of its own.
    const auto [least, most] = std::minmax({to.reference - from.reference, to.query - from.query});
    if (least < shortest || most > longest)
        return std::nullopt;
    StrandView opposite = pair.query.before(queryLength);
    opposite.isComplement = !opposite.isComplement;
    const SequencePair inverted{pair.reference,
                                opposite,
                                {from.reference, queryLength - to.query},
                                {to.reference, queryLength - from.query}};
    const std::vector<ScoredBlock> matches = matchesIn(inverted, scores);
    if (matches.empty())
        return std::nullopt;
    const ScoredBlock block = std::ranges::max(matches, {}, &ScoredBlock::score);
    uint32_t length = 0; // These two are of all near its diagonal, between which a noisy read has indels.
    int32_t score = 0;
    for (const ScoredBlock& match : matches) {
        if (std::abs(match.diagonal() - block.diagonal()) <= most / 16) {
            length += match.length;
            score += match.score;
        }
    }
    const auto byChance = static_cast<int32_t>(std::bit_width(least * most)) * 2 / 3;
    if (score < (byChance + 10) * scores.match || (!isCut && 3 * length < most))
        return std::nullopt;
    EditPath path{{block.reference, block.query}, {block.reference, block.query}};
    path.appendUngapped(inverted, block.length);
    return CutPath::Inversion{path, least / 2};
}

} // namespace

CutPath cutPath(const EditPath& path, const SequencePair& pair, uint32_t queryLength, const AlignRules& rules)
{
    const std::vector<int32_t> scores = editScoresOf(path, pair, rules);
    PathPoint point = path.begin;
    auto walk = [&, passed = std::size_t{0}](std::size_t index) mutable {
        for (; passed < index; ++passed)
            point = point.after(path.edits[passed]);
        return point;
    };

    CutPath cut;
    std::size_t taken = 0;
    for (const EditRange part : risingRuns(scores, {0, scores.size()}, rules.cutDrop())) {
        // Chance matches inside an inversion must not split it up.
        std::vector<EditRange> runs = risingRuns(scores, part, rules.inversionDrop);
        std::erase_if(runs, [&](EditRange run) {
            return run.end - run.begin < 16 && std::reduce(&scores[run.begin], &scores[run.end - 1] + 1,
                                                           std::int64_t{0}) < 12L * rules.scores.bases.match;
        });
        bool isCut = true;
        for (const EditRange run : runs) {
            const PathPoint begin = walk(run.begin);
            if (!cut.parts.empty()) {
                if (auto inversion = findInversion(cut.parts.back().path.end, begin, pair, queryLength,
                                                   rules.scores.bases, isCut)) {
                    cut.inversions.push_back(std::move(*inversion));
                    cut.parts.back().precedesInversion = isCut = true;
                }
            }
            if (std::exchange(isCut, false)) {
                cut.parts.push_back(
                    {{begin, begin}, !cut.parts.empty() && cut.parts.back().precedesInversion});
                taken = run.begin;
            }
            EditPath& last = cut.parts.back().path;
            last.edits.insert(last.edits.end(), &path.edits[taken], &path.edits[run.end - 1] + 1);
            last.end = walk(taken = run.end);
        }
    }
    return cut;
}

} // namespace warpbench::genome
