#include "core/map/selection.h"

#include "core/genome/call/mapping_quality.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace warpbench::map {

using namespace genome;

namespace {

/// How much each base says, given the one before it: ln 4 for random DNA, and near 0 for a microsatellite.
double entropyOf(StrandView bases, uint32_t length)
{
    std::array<std::array<double, 4>, 4> counts{};
    for (uint32_t offset = 1; offset < length; ++offset)
        ++counts[bases.base(offset - 1) % 4][bases.base(offset) % 4];
    double sum = 6; // What a small sample of 12 free shares falls short by.
    for (const std::array<double, 4>& row : counts) {
        for (const double count : row)
            sum += count > 0 ? count * std::log((row[0] + row[1] + row[2] + row[3]) / count) : 0;
    }
    return std::min(sum / length, std::log(4.0));
}

/// By Karlin and Altschul's statistics, with each match counted only for what the sequence's complexity
/// allows.
bool isBeyondChance(const Alignment& alignment, const AlignmentTexts& texts, const BaseScores& scores)
{
    // A unit of score is worth about this much. It follows from the scores, and is less than without gaps.
    const double nats = (scores.transversion > -2 * scores.match ? 0.88 : 1.2) / scores.match;
    const double needed = std::log(static_cast<double>(texts.reference.records.totalLength())) + 18;
    const double evidence = nats * static_cast<double>(alignment.score);
    if (evidence < needed)
        return false;
    const StrandView bases{texts.batch.text().words().data(),
                           texts.batch.strand(alignment.query.record).start + alignment.query.begin};
    const double lacking = std::log(4.0) - entropyOf(bases, std::min(alignment.query.length(), 100'000U));
    constexpr double usuallyLacking = 0.1; // The scores allow for this much.
    return evidence - 1.5 * std::max(0.0, lacking - usuallyLacking) *
                          static_cast<double>(alignment.counts.identical) >=
           needed;
}

std::vector<ChainSupport> supportOf(std::span<const ChainAlignment> candidates,
                                    std::span<const Alignment> alignments, const AlignmentRanking& ranking,
                                    std::span<const ScoredChain> chains, int32_t match)
{
    const auto scoreOf = [&](uint32_t chain, uint32_t alignment) {
        const RecordRange& query = alignments[alignment].query;
        return static_cast<double>(chains[chain].scoreWithin({query.begin, query.end})) / match;
    };
    std::vector<ChainSupport> support(alignments.size());
    for (uint32_t index = 0; index < alignments.size(); ++index) {
        double unsure = 0;
        for (const uint32_t chain : candidates[index].chains) {
            support[index].wholeScore += static_cast<double>(chains[chain].score()) / match;
            support[index].score += scoreOf(chain, index);
            unsure += scoreOf(chain, index) * static_cast<double>(chains[chain].unsureScore) /
                      static_cast<double>(chains[chain].score());
        }
        support[index].sureShare = std::max(0.0, 1 - unsure / std::max(1.0, support[index].score));
    }
    for (uint32_t chain = 0; chain < chains.size(); ++chain) {
        ranking.claims().forEachIn(chains[chain].span(), [&](QuerySpan part, uint32_t index) {
            // One that only overlaps an end is no other place for the whole.
            const uint32_t shorter =
                std::min(chains[chain].span().length(), alignments[index].query.length());
            if (2 * part.length() >= shorter && !std::ranges::binary_search(candidates[index].chains, chain))
                support[index].rivalScore = std::max(support[index].rivalScore, scoreOf(chain, index));
        });
    }
    return support;
}

} // namespace

std::vector<Alignment> selectAlignments(std::vector<ChainAlignment> candidates, const ChainedQuery& query,
                                        const AlignmentTexts& texts, const SelectionRules& rules)
{
    using Role = Alignment::Role;
    const BaseScores& scores = rules.align.scores.bases;
    std::erase_if(candidates, [&](const ChainAlignment& candidate) {
        const Alignment& alignment = candidate.alignment;
        return alignment.role != Role::Inversion &&
               (alignment.score < rules.align.minScore ||
                (rules.isSensitive && !isBeyondChance(alignment, texts, scores)));
    });
    std::vector<Alignment> alignments;
    alignments.reserve(candidates.size());
    for (ChainAlignment& candidate : candidates)
        alignments.push_back(std::move(candidate.alignment));

    AlignmentRanking ranking(alignments);
    ranking.setQualities(supportOf(candidates, alignments, ranking, query.chains, scores.match),
                         scores.match);

    // An inversion has no anchors. It is as sure as the rest of its chain, and is nothing without that.
    std::vector<int> chainQualities(query.chains.size(), -1);
    for (uint32_t index = 0; index < alignments.size(); ++index) {
        for (const uint32_t chain : candidates[index].chains) {
            if (alignments[index].role == Role::Primary)
                chainQualities[chain] = std::max<int>(chainQualities[chain], alignments[index].quality);
        }
    }
    std::vector<Alignment> kept;
    std::vector<uint32_t> secondaryCounts(alignments.size());
    for (const uint32_t index : ranking.order()) {
        Alignment& alignment = alignments[index];
        const uint32_t parent = ranking.parentOf(index);
        const int chainQuality = chainQualities[candidates[index].chains.front()];
        if (alignment.role == Role::Inversion)
            alignment.quality = static_cast<std::uint8_t>(std::max(0, chainQuality));
        if (alignment.role == Role::Secondary ? 10 * alignment.score >= 8 * alignments[parent].score &&
                                                    secondaryCounts[parent]++ < rules.secondaries
                                              : chainQuality >= 0)
            kept.push_back(std::move(alignment));
    }
    return kept;
}

} // namespace warpbench::map
