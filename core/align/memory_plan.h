#pragma once

#include <cstdint>

namespace warpbench::align {

/// How a job shares out the computer's memory.
struct MemoryPlan {
    /// A reference's letters, and two packed copies: the whole and its pages.
    static constexpr std::uint64_t bytesPerReferenceBase = 2;

    std::uint64_t totalBytes;

    std::uint64_t mostReferenceBases() const { return totalBytes / 2 / bytesPerReferenceBase; }

    /// Half of what the reference leaves. The other half is for queries, matches and other programs.
    std::uint64_t cpuIndexBytes(std::uint64_t referenceBases) const
    {
        return (totalBytes - referenceBases * bytesPerReferenceBase) / 2;
    }
};

} // namespace warpbench::align
