#pragma once

#include "core/genome/chain/anchor_links.h"
#include "core/genome/extend/edit_path.h"

#include <string_view>

namespace warpbench::map {

enum class Seeding : std::uint8_t {
    Accurate,  ///< Long seeds, few of them.
    Noisy,     ///< Short ones, for reads with an error in every few bases.
    Sensitive, ///< Spaced ones that forgive transitions, at every position of a small reference.
};

/// What suits one sort of query.
struct Preset {
    std::string_view name;
    const char* purpose; ///< As in "for noisy reads".
    bool isForReads;
    Seeding seeding;
    genome::AlignRules align;
    uint32_t longestIndel;

    /// Where one pair of bases is much commoner than the other, unrelated sequences match so often that the
    /// scores of `distant` would align them. `weakShare` is that of A and T.
    Preset suitedTo(double weakShare) const;

    /// Seeds grow with the reference, so that a seed has few hits by chance.
    genome::SeedRules seedRules(Seeding used, uint64_t referenceBases) const;
};

std::span<const Preset> presets();

/// There must be one.
const Preset& presetNamed(std::string_view name);

} // namespace warpbench::map
