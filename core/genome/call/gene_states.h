#pragma once

#include "core/genome/call/effects.h"
#include "core/genome/call/haplotype_calls.h"

namespace warpbench::genome {

/// What has become of one gene in one haplotype.
struct GeneState {
    enum class Kind : std::uint8_t {
        Broken,
        Absent,
        Altered,
        Unknown,    ///< A part of it is not callable, and the rest does not show it to be broken.
        Pseudogene, ///< The reference's copy is one, and this is neither absent nor restored.
        Intact,     ///< It gives the same protein or RNA.
    };

    Kind kind = Kind::Intact;
    uint32_t changes = 0; ///< Those that alter it.
    Effect worst;
    uint32_t position = 0;        ///< Of the worst, or else of the gene.
    const Event* cause = nullptr; ///< Of the worst, if that is one of the haplotype's events.
    bool isRestored = false;      ///< It is whole, and the reference has a pseudogene. It counts as altered.
    bool isMended = false;        ///< Its worst change is a frameshift that another corrects.

    /// Where the sample has a whole reading frame for it, despite its worst change. It counts as altered.
    std::optional<RecordRange> wholeFrame;

    const char* name() const;
};

/// One for each gene.
std::vector<GeneState> geneStatesOf(const HaplotypeCalls& calls, const Annotation& annotation,
                                    const AlignedGenome& genome, const std::stop_token& stop);

/// For an inversion or a translocation: at the ends of its block, and where that went.
void forEachGeneCutBy(const Event& event, const Annotation& annotation, const Reference& reference,
                      const std::function<void(uint32_t gene, const Effect&, uint32_t position)>& visit);

} // namespace warpbench::genome
