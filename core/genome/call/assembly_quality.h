#pragma once

#include "core/genome/call/placement.h"

namespace warpbench::genome {

/// An assembly against its reference, by QUAST's definitions. Contigs under 500 bases count for nothing.
struct AssemblyQuality {
    uint64_t contigs = 0;
    uint64_t bases = 0;
    uint64_t n50 = 0;
    uint64_t nga50 = 0;        ///< 0 if less than half of the reference's length aligns.
    uint64_t coveredBases = 0; ///< Of the reference.
    uint64_t alignedBases = 0; ///< Of the assembly.
    uint64_t misassemblies = 0;
    uint64_t mismatches = 0;
    uint64_t indels = 0;

    static void fields(auto& self, auto&& field)
    {
        field("contigs", self.contigs);
        field("bases", self.bases);
        field("n50", self.n50);
        field("nga50", self.nga50);
        field("covered_bases", self.coveredBases);
        field("aligned_bases", self.alignedBases);
        field("misassemblies", self.misassemblies);
        field("mismatches", self.mismatches);
        field("indels", self.indels);
    }

    /// `records` are those of the haplotype.
    static AssemblyQuality of(const Placement& placement, std::span<const uint32_t> records,
                              const AlignmentSet& set);
};

} // namespace warpbench::genome
