#pragma once

#include "core/map/mapper.h"

namespace warpbench::map {

struct QuerySizes {
    uint64_t bases = 0;
    uint32_t records = 0;
    uint32_t longest = 0;

    void add(uint32_t length)
    {
        bases += length + 1;
        longest = std::max(longest, length);
        ++records;
    }

    /// Reads are many, and none stands out as an assembly's longest contigs do.
    bool looksLikeReads() const
    {
        return records >= 100 && longest < 100'000 && longest < 8 * bases / records;
    }
};

/// Pieces of the first records of a query file. Which they are does not depend on how the file is batched.
class QuerySample {
public:
    explicit QuerySample(bool isAssembly) : m_isAssembly(isAssembly) {}

    /// Takes the file's next batch. Returns whether that was enough.
    bool add(const genome::SequenceSet& batch);

    /// The share of A and T in the sample or the reference, whichever is further from half.
    double weakShare(const genome::Reference& reference) const;

    /// No longer than Illumina's.
    bool hasShortReads() const
    {
        return !m_isAssembly && (m_hasQualities || m_sizes.looksLikeReads()) && m_sizes.longest <= 310;
    }

    struct Choice {
        Preset preset;
        std::optional<double> divergence; ///< Of the pieces that align, with each gap as one difference.
    };

    /// Aligns the pieces, to see how they differ from the reference.
    Choice choosePreset(const Mapper& mapper, const genome::Reference& reference,
                        const std::stop_token& stop) const;

private:
    bool m_isAssembly; ///< Whatever it looks like.
    std::vector<std::string> m_pieces;
    QuerySizes m_sizes; ///< Of the records that were looked at.
    bool m_hasQualities = false;
};

} // namespace warpbench::map
