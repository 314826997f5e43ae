#pragma once

#include "core/genome/call/gene_states.h"
#include "core/genome/formats/text_buffer.h"
#include "core/output/destination.h"

namespace warpbench::genome {

struct Sample {
    QString name;
    std::size_t firstHaplotype = 0;
    std::size_t haplotypeCount = 1;
    bool isPhased = false;
};

/// The haplotypes of one or more samples, on one reference.
struct CallSet {
    const Reference& reference;
    const Annotation& annotation;
    std::vector<Sample> samples = {};
    std::vector<HaplotypeCalls> haplotypes = {};
};

/// A VCF file's records, by kind.
struct SiteCounts {
    uint64_t snps = 0;
    uint64_t indels = 0; ///< With the other small changes.
    uint64_t events = 0;
    uint64_t doubtful = 0;

    static void fields(auto& self, auto&& field)
    {
        field("snps", self.snps);
        field("indels", self.indels);
        field("events", self.events);
        field("doubtful", self.doubtful);
    }
};

/// Throws unless each record has a name of its own that VCF can hold.
void requireVcfNames(const RecordTable& reference);

/// `take` is given the file in order, as runs of parts that each have whole lines.
SiteCounts formatVcf(const CallSet& calls, const std::function<void(std::span<const TextBuffer>)>& take,
                     const std::stop_token& stop);

/// As BGZF blocks. With no text, the empty one that ends a file.
std::string bgzipped(std::string_view text);

void writeVcfIndex(const Destination& vcf);

} // namespace warpbench::genome
