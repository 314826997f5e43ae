#include "core/genome/call/gene_states.h"

#include "core/base/parallel.h"
#include "core/genome/call/placement.h"
#include "core/genome/call/whole_frames.h"

#include <array>
#include <set>

namespace warpbench::genome {
namespace {

using Kind = GeneState::Kind;

void note(GeneState& state, const Effect& effect, uint32_t position, const Event* cause)
{
    state.changes += effect.altersGene() ? 1 : 0;
    const auto rankOf = [](const Effect& one) { return std::pair(one.term, one.proteinPosition); };
    if (rankOf(effect) < rankOf(state.worst) && effect.altersGene()) {
        state.worst = effect;
        state.position = position;
        state.cause = cause;
    }
}

Regions missingFrom(const HaplotypeCalls& calls, const Reference& reference)
{
    std::vector<RecordRange> ranges;
    for (const Event& event : calls.events) {
        // A draft also lacks the copies of its repeats, which are shorter than this.
        constexpr uint32_t longestRepeat = 7000;
        const bool isLost = event.length() > longestRepeat ||
                            event.length() == reference.records.length(event.reference.record);
        if (event.hasBases() || (event.kind == Event::Kind::OnlyInReference && isLost))
            ranges.push_back(event.reference);
    }
    return Regions(std::move(ranges));
}

bool restores(std::span<const Variant> variants, const VariantList& list, Gene pseudogene,
              const Reference& reference)
{
    pseudogene.coding = pseudogene.exons;
    pseudogene.phase = 0;
    const GeneModel model(pseudogene, reference);
    return !model.isWholeWith({}, list) && model.isWholeWith(variants, list);
}

/// The last codon at which a frameshift puts the frame back, with no stop on the way. 0 if there is none.
uint32_t lastMendingCodon(std::span<const Variant> variants, const VariantList& list, const Gene& gene,
                          const GeneModel& model)
{
    constexpr int mostTried = 16;
    uint32_t codon = 0;
    int tried = 0;
    for (std::size_t count = 1; count <= variants.size() && tried < mostTried; ++count) {
        const std::span read = gene.isReverse ? variants.last(count) : variants.first(count);
        const Variant& last = gene.isReverse ? read.front() : read.back();
        const Effect effect = last.isSnp() ? Effect() : model.effectOf(last, list);
        if (effect.term == Effect::Term::Frameshift && tried++ > 0 && model.staysOpenWith(read, list))
            codon = effect.proteinPosition;
    }
    return codon;
}

void noteVariants(GeneState& state, std::span<const Variant> variants, const Gene& gene,
                  const GeneModel& model, const HaplotypeCalls& calls)
{
    const VariantList& list = calls.records[gene.record].sure;
    // Frameshifts that mend each other are not what breaks the gene.
    uint32_t mendedTo = gene.isInOrder() ? lastMendingCodon(variants, list, gene, model) : 0;
    if (mendedTo > 0 && model.staysOpenWith(variants, list))
        mendedTo = 0; // Nothing does.
    for (const Variant& variant : variants) {
        const Effect effect = model.effectOf(variant, list);
        if (effect.term == Effect::Term::Frameshift && effect.proteinPosition <= mendedTo)
            ++state.changes;
        else
            note(state, effect, variant.begin,
                 variant.event == Variant::noEvent ? nullptr : &calls.events[variant.event]);
    }
}

void judge(GeneState& state, const Gene& gene, const HaplotypeCalls& calls, const Regions& missing,
           const Reference& reference)
{
    const GeneModel model(gene, reference);
    const VariantList& list = calls.records[gene.record].sure;
    const std::span variants = list.touching(gene.span.begin, gene.span.end);
    const bool isCut = state.worst.breaksGene();
    noteVariants(state, variants, gene, model, calls);

    uint64_t bases = 0;
    uint64_t lost = 0;
    uint64_t known = 0;
    for (const Span part : gene.isCoding() ? gene.coding : gene.exons) {
        bases += part.length();
        lost += missing.basesIn({gene.record, part.begin, part.end});
        known += calls.callable.basesIn({gene.record, part.begin, part.end});
    }
    // A second frameshift can mend the first.
    state.isMended = state.worst.term == Effect::Term::Frameshift && model.staysOpenWith(variants, list);
    // Not every gene that is frameshifted in the reference is marked as a pseudogene.
    const bool hasNoFrame = state.worst.breaksGene() && model.isFrameshifted();
    state.isRestored = (gene.isPseudogene || hasNoFrame) && !isCut && known == bases && 2 * lost <= bases &&
                       restores(variants, list, gene, reference);
    if (10 * lost >= 9 * bases)
        state.kind = Kind::Absent;
    else if (gene.isPseudogene)
        state.kind = state.isRestored ? Kind::Altered : Kind::Pseudogene;
    else if (hasNoFrame)
        state.kind = state.isRestored ? Kind::Altered : Kind::Unknown;
    else if ((state.worst.breaksGene() && !state.isMended) || (known == bases && 2 * lost > bases))
        state.kind = Kind::Broken;
    else if (known < bases)
        state.kind = Kind::Unknown;
    else
        state.kind = state.changes > 0 ? Kind::Altered : Kind::Intact;
}

/// A gene is lost only if the haplotype has no whole reading frame for it.
void findWholeFrames(std::span<GeneState> states, const HaplotypeCalls& calls, const Annotation& annotation,
                     const AlignedGenome& genome, const std::stop_token& stop)
{
    for (const Alignment& alignment : genome.set.alignments) {
        if (alignment.role == Alignment::Role::Secondary || alignment.quality < leastSureQuality ||
            !std::ranges::binary_search(calls.contigs, alignment.query.record))
            continue;
        const auto [record, begin, end] = alignment.reference;
        std::vector<uint32_t> lost = annotation.genesAt(record, {begin, end});
        std::erase_if(lost, [&](uint32_t gene) {
            return states[gene].kind > Kind::Absent || annotation.genes()[gene].isPseudogene ||
                   annotation.genes()[gene].coding.size() != 1;
        });
        if (lost.empty())
            continue;
        const WholeFrameFinder finder(genome, alignment);
        parallelEach(lost.size(), stop, [&](std::size_t index) {
            GeneState& state = states[lost[index]];
            state.wholeFrame = finder.find(annotation.genes()[lost[index]]);
            state.kind = state.wholeFrame ? Kind::Altered : state.kind;
        });
    }
}

} // namespace

const char* GeneState::name() const
{
    constexpr std::array names{"broken", "absent", "altered", "unknown", "pseudogene", "intact"};
    return names.at(static_cast<std::size_t>(kind));
}

void forEachGeneCutBy(const Event& event, const Annotation& annotation, const Reference& reference,
                      const std::function<void(uint32_t gene, const Effect&, uint32_t position)>& visit)
{
    if (!event.isVariant() || event.hasBases())
        return;
    std::set<uint32_t> seen;
    const auto cutAt = [&](const RecordRange& block, uint32_t position) {
        for (const uint32_t gene : annotation.genesAt(block.record, {position, position})) {
            const Effect effect = GeneModel(annotation.genes()[gene], reference)
                                      .effectOfCut(position, {block.begin, block.end});
            if (effect.term != Effect::Term::Intergenic && seen.insert(gene).second)
                visit(gene, effect, position);
        }
    };
    for (const uint32_t end : {event.reference.begin, event.reference.end}) {
        const bool isAtOrigin =
            event.whole && end != event.whole->reference.begin && end != event.whole->reference.end;
        if (end != event.openEnd && !isAtOrigin)
            cutAt(event.reference, end);
    }
    if (event.other)
        cutAt(*event.other, event.other->begin);
}

std::vector<GeneState> geneStatesOf(const HaplotypeCalls& calls, const Annotation& annotation,
                                    const AlignedGenome& genome, const std::stop_token& stop)
{
    const Reference& reference = genome.reference;
    const std::span genes = annotation.genes();
    std::vector<GeneState> states(genes.size());
    for (std::size_t index = 0; index < genes.size(); ++index)
        states[index].position = genes[index].exons.front().begin;
    for (const Event& event : calls.events)
        forEachGeneCutBy(event, annotation, reference,
                         [&](uint32_t gene, const Effect& effect, uint32_t position) {
                             note(states[gene], effect, position, &event);
                         });
    const Regions missing = missingFrom(calls, reference);
    parallelEach(genes.size(), stop,
                 [&](std::size_t index) { judge(states[index], genes[index], calls, missing, reference); });
    findWholeFrames(states, calls, annotation, genome, stop);
    return states;
}

} // namespace warpbench::genome
