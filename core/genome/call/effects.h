#pragma once

#include "core/genome/call/alleles.h"
#include "core/genome/sequence/annotation.h"
#include "core/genome/sequence/genetic_code.h"

namespace warpbench::genome {

/// What a variant does to one gene.
struct Effect {
    /// The worst first.
    enum class Term : std::uint8_t {
        TranscriptAblation,
        FeatureTruncation, ///< An end of an inversion or a translocation lies in it.
        SpliceAcceptor,
        SpliceDonor,
        StartLost,
        Frameshift,
        StopGained,
        StopLost,
        InframeInsertion,
        InframeDeletion,
        Missense,
        NonCodingExon,
        StartRetained,
        StopRetained,
        Synonymous,
        FivePrimeUtr,
        ThreePrimeUtr,
        Intron,
        Intergenic,
    };

    Term term = Term::Intergenic;
    uint32_t proteinPosition = 0; ///< From 1.
    std::string codons = {};      ///< As in GAT/GGT, if they are few.
    std::string aminoAcids = {};  ///< As in D/G.

    /// In Sequence Ontology's words.
    const char* name() const;
    bool breaksGene() const { return term <= Term::StopGained; }
    bool altersGene() const { return term <= Term::NonCodingExon; }

    /// As in D123G, or empty.
    std::string proteinChange() const;
};

/// A change of a gene's coding bases, as they are read.
struct CodingEdit {
    uint32_t offset;
    uint32_t removed;
    std::string added;
};

/// Works out effects on one gene. All that it is given must outlive it.
class GeneModel {
public:
    GeneModel(const Gene& gene, const Reference& reference);

    /// `list` has the variant, and any other that changes the same codon.
    Effect effectOf(const Variant& variant, const VariantList& list) const;

    /// Of one end of a block that is inverted or moved.
    Effect effectOfCut(uint32_t position, Span block) const;

    /// Whether these variants together leave its frame as it was at its end, and add no stop.
    bool staysOpenWith(std::span<const Variant> variants, const VariantList& list) const;

    /// Whether they together give a whole open reading frame, from a start codon to its only stop.
    bool isWholeWith(std::span<const Variant> variants, const VariantList& list) const;

    /// Whether the reference's own copy is out of frame at its end, and has a stop before that.
    bool isFrameshifted() const;

private:
    std::string basesWith(std::span<const Variant> variants, const VariantList& list) const;
    Effect effectAt(Span span, std::string_view letters, const VariantList& list) const;
    std::optional<Effect::Term> spliceEffectAt(Span span) const;
    std::optional<CodingEdit> editAt(Span span, std::string_view letters) const;
    Effect effectOf(const CodingEdit& edit, const VariantList& list) const;
    uint32_t positionOf(uint32_t offset) const;

    const Gene& m_gene;
    std::string_view m_record;
    GeneticCode m_code;
    std::string m_bases; ///< That code.
};

} // namespace warpbench::genome
