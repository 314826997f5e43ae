#pragma once

#include "core/genome/sequence/reference.h"
#include "core/genome/sequence/transcript.h"
#include "core/job/job.h"

namespace warpbench::genome {

/// A gene of the reference, by its transcript that codes for most. Its table is known.
struct Gene : Transcript {
    uint32_t record = 0;
    Span span{}; ///< From its lowest base to its highest.

    bool isCoding() const { return !coding.empty(); }

    /// With its stop codon.
    uint64_t codonCount() const;

    /// Whether its exons lie one after another. Those of a gene across a circle's origin do not.
    bool isInOrder() const;

    /// As `span`, but across a circle's origin it ends before it begins.
    Span extent() const;

    /// Its coding bases as they are read, from the first whole codon on. `bases` is its record.
    std::string codingBasesIn(std::string_view bases) const;
};

struct AnnotationFile {
    QString name;
    std::vector<Transcript> transcripts;
    InputFile input;

    /// GFF3, GTF, GenBank or EMBL, packed or not.
    static AnnotationFile read(const QString& path, const JobContext& context);

    /// Whether it is GFF or GTF without sequences. That is told only of a small file, and else assumed.
    static bool hasOnlyFeatures(const QString& path);
};

class Annotation {
public:
    Annotation() = default;

    /// Throws if the file is not of this reference, and warns if a part is not. `table` is for genes that
    /// name none, and may be 0.
    Annotation(AnnotationFile file, const Reference& reference, int table, const JobContext& context);

    /// Along the reference.
    std::span<const Gene> genes() const { return m_genes; }

    /// The indexes of those that share a base with `span`, or touch it.
    std::vector<uint32_t> genesAt(uint32_t record, Span span) const;

private:
    struct Extent {
        uint32_t record;
        Span span;
        uint32_t gene;
        uint32_t reach = 0; ///< The highest end so far in its record.
    };

    void index();

    std::vector<Gene> m_genes;
    std::vector<Extent> m_extents;
};

} // namespace warpbench::genome
