#include "core/genome/call/mapping_quality.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace warpbench::genome {
namespace {

struct AlignedRivals {
    double bestScore = 0;
    uint32_t closeCount = 0;
};

/// It has the form of minimap2's estimate. Its constants are fitted to simulated reads.
double qualityOf(const Alignment& alignment, const ChainSupport& chain, const AlignedRivals& rivals,
                 int32_t match)
{
    constexpr double leastRivalScore = 40; // Weaker chains are not seen.
    const double identity = alignment.counts.gapCompressedIdentity();
    const double score = static_cast<double>(alignment.score) / match;
    const double confidence =
        40 * identity * chain.sureShare * std::min(1.0, chain.wholeScore / 100) * std::log(score);
    const double rivalShare = std::max(chain.rivalScore / std::max(1.0, chain.score),
                                       leastRivalScore / std::max(1.0, chain.wholeScore));
    double quality = confidence * (1 - rivalShare);
    // The bases know better than the anchors, if the closest rival was aligned.
    if (const double lead = score - rivals.bestScore / match;
        rivals.bestScore > 0 && lead <= score * (1 - rivalShare / 2))
        quality = std::min(confidence * (1 - std::pow(1 - lead / score, 24)), 5 * identity * identity * lead);
    return quality - 10 * std::log10(std::max(1U, rivals.closeCount));
}

} // namespace

AlignmentRanking::AlignmentRanking(std::span<Alignment> alignments)
    : m_alignments(alignments), m_order(alignments.size()), m_parents(alignments.size())
{
    std::iota(m_order.begin(), m_order.end(), 0);
    std::ranges::stable_sort(m_order, std::greater(),
                             [&](uint32_t index) { return alignments[index].score; });
    for (uint32_t rank = 0; const uint32_t index : m_order) {
        alignments[index].rank = rank++;
        const QuerySpan span{alignments[index].query.begin, alignments[index].query.end};
        const auto [claimed, owner] = m_claims.overlapWith({&span, 1});
        const bool isSecondary = 2 * claimed >= span.length();
        m_parents[index] = isSecondary ? owner : index;
        if (isSecondary)
            alignments[index].role = Alignment::Role::Secondary;
        else
            m_claims.claim(span, index);
    }
}

void AlignmentRanking::setQualities(std::span<const ChainSupport> support, int32_t match)
{
    std::vector<AlignedRivals> rivals(m_alignments.size());
    for (const uint32_t index : m_order) {
        if (const uint32_t parent = m_parents[index]; parent != index) {
            const auto score = static_cast<double>(m_alignments[index].score);
            rivals[parent].bestScore = std::max(rivals[parent].bestScore, score);
            rivals[parent].closeCount += score >= rivals[parent].bestScore - 10 * match ? 1 : 0;
        }
    }
    for (const uint32_t index : m_order) {
        Alignment& alignment = m_alignments[index];
        const auto matches = static_cast<double>(alignment.counts.identical);
        const ChainSupport chain = support.empty() ? ChainSupport{matches, matches} : support[index];
        const bool isRated = m_parents[index] == index && alignment.score > match;
        alignment.quality = static_cast<std::uint8_t>(
            isRated ? std::lround(std::clamp(qualityOf(alignment, chain, rivals[index], match), 0.0, 60.0))
                    : 0);
    }
}

} // namespace warpbench::genome
