#include "core/map/presets.h"

#include "core/genome/seed/sampled_index.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

namespace warpbench::map {

using namespace genome;

namespace {

// The scores of minimap2's presets are its own. Those of `distant` are lastz's, divided by 30.
constexpr AlignRules accurateReads{{{1, -4, -4}, 6, 2, 26, 1}, 400, 24, 200};
constexpr AlignRules noisyReads{{{2, -4, -4}, 4, 2, 24, 1}, 600, 50, 80, 10'000};

constexpr std::array allPresets{
    Preset{"asm5",
           "a near-identical assembly",
           false,
           Seeding::Accurate,
           {{{1, -19, -19}, 39, 3, 81, 1}, 200, 80, 200},
           100'000},
    Preset{"asm10",
           "an assembly up to about 1% apart",
           false,
           Seeding::Accurate,
           {{{1, -9, -9}, 16, 2, 41, 1}, 200, 40, 200},
           100'000},
    Preset{"asm20",
           "an assembly a few percent apart",
           false,
           Seeding::Accurate,
           {{{1, -4, -4}, 6, 2, 26, 1}, 200, 24, 200},
           100'000},
    Preset{"distant",
           "a distant genome",
           false,
           Seeding::Sensitive,
           {{{3, -1, -4}, 13, 1, 13, 1}, 310, 60, 100},
           20'000},
    Preset{"map-hifi", "accurate long reads", true, Seeding::Accurate, accurateReads, 20'000},
    Preset{"lr:hq",
           "accurate nanopore reads",
           true,
           Seeding::Accurate,
           {noisyReads.scores, 400, 40, 200},
           20'000},
    Preset{"map-ont", "noisy long reads", true, Seeding::Noisy, noisyReads, 20'000},
    Preset{"map-pb", "noisy PacBio reads", true, Seeding::Noisy, noisyReads, 20'000},
};

/// A T counts as half a base of the weight.
std::string spacedPattern(int weight)
{
    constexpr int lightest = 10;
    const std::array<std::string, 8> halves{"11T01T010",    "11T01T01T0",   "11T01T0110",   "11T01T0110T0",
                                            "11T01T011010", "11T01T011011", "11T11T011010", "11T11T011011"};
    const std::string& half = halves.at(static_cast<std::size_t>(std::clamp(weight - lightest, 0, 7)));
    return half + std::string(half.rbegin() + 1, half.rend());
}

} // namespace

SeedRules Preset::seedRules(Seeding used, uint64_t referenceBases) const
{
    // At this weight a seed has less than one hit by chance.
    const auto bases = static_cast<double>(std::min<uint64_t>(referenceBases, maxTextSize));
    const auto weight = static_cast<int>(std::ceil(std::log2(3 * bases + 1) / 2));

    // Anchors go on through a few mismatches, however dear those are in the alignment.
    BaseScores scores = align.scores.bases;
    const int32_t match = scores.match;
    scores.transition = std::max(scores.transition, -4 * match);
    scores.transversion = std::max(scores.transversion, -4 * match);
    const int32_t xDrop = -5 * scores.transversion;
    const int32_t placedScore = (seeding == Seeding::Accurate ? 128 : 24) * match;

    if (used == Seeding::Accurate)
        return {seedShapeOf(std::string(19, '1'), 0.1), scores, xDrop, 19 * match, 192, placedScore, 48};
    if (used == Seeding::Noisy) {
        const int length = std::clamp(weight, 15, 17);
        return {seedShapeOf(std::string(static_cast<std::size_t>(length), '1'), length == 17 ? 0.16 : 0.25),
                scores,
                xDrop,
                length * match,
                384,
                placedScore,
                384};
    }
    return {seedShapeOf(spacedPattern(weight), std::min(1.0, std::pow(16e6 / bases, 0.55))),
            scores,
            3 * xDrop / 2,
            (std::max(weight, 10) + 6) * match,
            1024,
            placedScore,
            1024};
}

Preset Preset::suitedTo(double weakShare) const
{
    Preset suited = *this;
    const double bias = std::abs(weakShare - 0.5);
    if (seeding == Seeding::Sensitive && bias > 0.21)
        suited.align.scores = {{3, -3, -6}, 16, 2, 40, 1};
    else if (seeding == Seeding::Sensitive && bias > 0.14)
        suited.align.scores = {{3, -2, -5}, 14, 1, 14, 1};
    return suited;
}

std::span<const Preset> presets()
{
    return allPresets;
}

const Preset& presetNamed(std::string_view name)
{
    return *std::ranges::find(allPresets, name, &Preset::name);
}

} // namespace warpbench::map
