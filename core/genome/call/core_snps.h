#pragma once

#include "core/genome/call/haplotype_calls.h"

namespace warpbench::genome {

/// The SNPs where every haplotype is known to have a base. The reference is the last row.
struct CoreSnps {
    uint64_t coreBases = 0;
    std::vector<std::string> rows;
    std::vector<std::vector<uint64_t>> distances;

    static CoreSnps of(std::span<const HaplotypeCalls> haplotypes, const Reference& reference,
                       const std::stop_token& stop);
};

Regions callableInAll(std::span<const HaplotypeCalls> haplotypes);

} // namespace warpbench::genome
