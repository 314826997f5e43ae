#pragma once

#include "core/genome/call/alleles.h"
#include "core/genome/call/assembly_quality.h"
#include "core/genome/call/event.h"
#include "core/genome/sequence/reference.h"

#include <stop_token>

namespace warpbench::genome {

/// What one haplotype has on one record of the reference.
struct RecordCalls {
    VariantList sure;       ///< None overlaps another, and together they give the haplotype's bases.
    VariantList doubtful;   ///< Where two contigs claim one place.
    VariantList rearranged; ///< Inversions and translocations. They have no letters.
};

/// How one haplotype differs from the reference.
struct HaplotypeCalls {
    std::vector<uint32_t> contigs; ///< Its own among the records of its file, in order.
    std::vector<RecordCalls> records;
    std::vector<Event> events;
    Regions callable;
    AssemblyQuality assembly;

    /// Whether it is known to have a base there, be that the reference's or a SNP's.
    bool hasBaseAt(uint32_t record, uint32_t position) const;
};

/// One genome and its alignments, of which those that are not secondary have their letters.
struct AlignedGenome {
    const AlignmentSet& set;
    const Reference& reference;
    std::function<std::string_view(uint32_t record)> lettersOf; ///< Of the genome, as typed.
};

/// One, or two if the genome may have and does have two haplotypes.
std::vector<HaplotypeCalls> callHaplotypes(const AlignedGenome& genome, bool mayBeDiploid,
                                           const std::stop_token& stop);

} // namespace warpbench::genome
