#pragma once

#include "core/genome/call/haplotype_calls.h"
#include "core/genome/sequence/annotation.h"

namespace warpbench::genome {

/// Looks in the sample's own bases for an open reading frame that gives a gene's protein from end to end.
/// Variants taken one by one can miss that: an insertion may repeat the gene's end, the alignment of a
/// distant gene has false frameshifts, and the sample may have a second copy.
class WholeFrameFinder {
public:
    /// Both must outlive this.
    WholeFrameFinder(const AlignedGenome& genome, const Alignment& alignment);

    /// Where the alignment has the gene, from the start codon to the stop. Its coding bases must be in one
    /// part.
    std::optional<RecordRange> find(const Gene& gene) const;

private:
    uint32_t queryOffsetAt(uint32_t position) const;

    const AlignedGenome& m_genome;
    const Alignment& m_alignment;
    std::vector<std::pair<uint32_t, uint32_t>> m_starts; ///< Of each edit and the end, in both sequences.
};

} // namespace warpbench::genome
