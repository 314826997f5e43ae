#pragma once

// The arguments of the kernel that computes extensions, shared with the host.

#include "core/genome/extend/band.h"

namespace warpbench::gpu {

struct ExtensionCounters {
    uint32_t nextExtension;
    uint32_t editCount;
};

/// An item is a warp, which takes one extension after another.
struct ExtendArguments {
    static constexpr const char* kernel = "extend";
    static constexpr uint32_t blockThreads = 128;
    static constexpr uint32_t blockItems = blockThreads / 32;

    genome::Bases reference;
    genome::Bases query;
    const genome::Extension* extensions;
    genome::Extended* answers;
    genome::Edit* edits; ///< Has room for one a step, of all the extensions.
    ExtensionCounters* counters;
    std::uint16_t* warpMoves;     ///< For each warp and step, four cells' moves for each lane.
    std::uint16_t* warpFirstRows; ///< For each warp and step, where its band began.
    genome::Edit* warpEdits;      ///< For each warp, one a step.
    uint32_t extensionCount;
    uint32_t stepCapacity;
    int32_t breakLength;
    genome::Scores scores;
};
static_assert(sizeof(ExtendArguments) == 136);

} // namespace warpbench::gpu
