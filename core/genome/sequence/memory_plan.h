#pragma once

#include <algorithm>
#include <cstdint>

namespace warpbench::genome {

/// How a job shares out the memory that it may use.
struct MemoryPlan {
    /// A reference's letters, and two packed copies: the whole and its pages.
    static constexpr std::uint64_t bytesPerReferenceBase = 2;

    std::uint64_t totalBytes;

    std::uint64_t mostReferenceBases() const { return totalBytes / 2 / bytesPerReferenceBase; }

    /// Between jobs. A smaller reference is read in a moment, and a larger would be in other programs' way.
    bool isWorthKeeping(std::uint64_t referenceBases) const
    {
        return referenceBases >= 16 << 20 && referenceBases * bytesPerReferenceBase <= totalBytes / 4;
    }

    /// Half of what the reference leaves. The other half is for queries, matches and other programs.
    std::uint64_t cpuIndexBytes(std::uint64_t referenceBases) const
    {
        return (totalBytes - referenceBases * bytesPerReferenceBase) / 2;
    }

    /// Of queries. About ten batches are on their way at once, each as letters and as packed strands.
    std::uint64_t batchBytes() const { return std::min<std::uint64_t>(32 << 20, totalBytes / 128); }

    /// Of queries that are read side by side with the reference.
    std::uint64_t readAheadBytes() const { return totalBytes / 16; }

    /// For the matches that wait for later pages: the usual amount of all queries', and the most of one's.
    std::uint64_t waitingMatchBytes() const { return totalBytes / 8; }
    std::uint64_t queryMatchBytes() const { return totalBytes / 4; }

    /// Each counts with its chain and its extension, and leaves room for the rest of the job.
    std::uint64_t mostAnchors() const { return std::min<std::uint64_t>(totalBytes / 200, 1U << 31); }

    /// Whether another batch may join those that are being aligned, which hold this much.
    bool mayAlignMore(std::uint64_t symbols, std::uint64_t anchors) const
    {
        return symbols < totalBytes / 32 && anchors < mostAnchors() / 8;
    }
};

} // namespace warpbench::genome
