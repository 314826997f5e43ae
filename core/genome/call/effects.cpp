#include "core/genome/call/effects.h"

#include <array>

namespace warpbench::genome {
namespace {

using Term = Effect::Term;

constexpr uint32_t shortestTruncation = 30;

/// An insertion changes only what lies on both sides of it.
bool changes(Span change, Span part)
{
    return change.begin < part.end && part.begin < change.end;
}

bool changesAny(Span change, std::span<const Span> parts)
{
    return std::ranges::any_of(parts, [&](Span part) { return changes(change, part); });
}

/// The same indel at the right end of the repeat that it lies in.
std::pair<Span, std::string> rightmost(Span span, std::string letters, std::string_view reference)
{
    uint32_t count = 0;
    while (span.end + count < reference.size() &&
           baseOf(reference[span.end + count]) ==
               (letters.empty() ? baseOf(reference[span.begin + count]) : letters[count % letters.size()]))
        ++count;
    if (!letters.empty())
        std::ranges::rotate(letters, letters.begin() + static_cast<std::ptrdiff_t>(count % letters.size()));
    return {{span.begin + count, span.end + count}, letters};
}

Term termOfProtein(std::string_view before, std::string_view after)
{
    const bool hadStop = before.find('*') != std::string_view::npos;
    const bool hasStop = after.find('*') != std::string_view::npos;
    if (hadStop != hasStop)
        return hasStop ? Term::StopGained : Term::StopLost;
    if (before.size() != after.size())
        return after.size() > before.size() ? Term::InframeInsertion : Term::InframeDeletion;
    if (before != after)
        return Term::Missense;
    return hasStop ? Term::StopRetained : Term::Synonymous;
}

} // namespace

const char* Effect::name() const
{
    constexpr std::array names{"transcript_ablation",
                               "feature_truncation",
                               "splice_acceptor_variant",
                               "splice_donor_variant",
                               "start_lost",
                               "frameshift_variant",
                               "stop_gained",
                               "stop_lost",
                               "inframe_insertion",
                               "inframe_deletion",
                               "missense_variant",
                               "non_coding_transcript_exon_variant",
                               "start_retained_variant",
                               "stop_retained_variant",
                               "synonymous_variant",
                               "5_prime_UTR_variant",
                               "3_prime_UTR_variant",
                               "intron_variant",
                               "intergenic_variant"};
    return names.at(static_cast<std::size_t>(term));
}

std::string Effect::proteinChange() const
{
    const std::size_t split = aminoAcids.find('/');
    if (split == std::string::npos)
        return proteinPosition > 0 ? "at codon " + std::to_string(proteinPosition) : "";
    return aminoAcids.substr(0, split) + std::to_string(proteinPosition) + aminoAcids.substr(split + 1);
}

GeneModel::GeneModel(const Gene& gene, const Reference& reference)
    : m_gene(gene),
      m_record(reference.lettersOf(gene.record)),
      m_code(gene.table),
      m_bases(gene.codingBasesIn(m_record))
{
}

Effect GeneModel::effectOf(const Variant& variant, const VariantList& list) const
{
    Effect effect = effectAt({variant.begin, variant.end}, list.lettersOf(variant), list);
    if (!variant.isIndel() || !effect.altersGene())
        return effect;
    // If the same bases can be had by a change outside of what matters, that is whole.
    const auto [span, letters] =
        rightmost({variant.begin, variant.end}, std::string(list.lettersOf(variant)), m_record);
    const Effect other = effectAt(span, letters, list);
    return !other.altersGene() || (effect.breaksGene() && !other.breaksGene()) ? other : effect;
}

Effect GeneModel::effectOfCut(uint32_t position, Span block) const
{
    const std::span parts = m_gene.isCoding() ? m_gene.coding : m_gene.exons;
    const Span whole{std::min(parts.front().begin, parts.back().begin),
                     std::max(parts.front().end, parts.back().end)};
    if (!(m_gene.isInOrder() ? changes({position, position}, whole)
                             : changesAny({position, position}, parts)))
        return {};
    const bool liesInIntron = whole.begin < block.begin && block.end < whole.end && !changesAny(block, parts);
    return {liesInIntron ? Term::Intron : Term::FeatureTruncation};
}

std::optional<Term> GeneModel::spliceEffectAt(Span span) const
{
    constexpr uint32_t shortestIntron = 10; // A shorter gap is a ribosome's slip.
    for (std::size_t next = 1; m_gene.isInOrder() && next < m_gene.exons.size(); ++next) {
        const Span intron{m_gene.exons[m_gene.isReverse ? next : next - 1].end,
                          m_gene.exons[m_gene.isReverse ? next - 1 : next].begin};
        if (intron.end < intron.begin + shortestIntron)
            continue;
        if (changes(span, {intron.begin, intron.begin + 2}))
            return m_gene.isReverse ? Term::SpliceAcceptor : Term::SpliceDonor;
        if (changes(span, {intron.end - 2, intron.end}))
            return m_gene.isReverse ? Term::SpliceDonor : Term::SpliceAcceptor;
    }
    return std::nullopt;
}

Effect GeneModel::effectAt(Span span, std::string_view letters, const VariantList& list) const
{
    if (span.begin <= m_gene.span.begin && m_gene.span.end <= span.end)
        return {Term::TranscriptAblation};
    if (const std::optional<Term> term = spliceEffectAt(span))
        return {*term};
    if (const std::optional<CodingEdit> edit = editAt(span, letters))
        return effectOf(*edit, list);
    if (!changesAny(span, m_gene.exons))
        return {m_gene.isInOrder() && changes(span, m_gene.span) ? Term::Intron : Term::Intergenic};
    if (!m_gene.isCoding())
        return {Term::NonCodingExon};
    const bool isBefore = span.end <= m_gene.coding.front().begin || span.end <= m_gene.coding.back().begin;
    return {isBefore != m_gene.isReverse ? Term::FivePrimeUtr : Term::ThreePrimeUtr};
}

std::optional<CodingEdit> GeneModel::editAt(Span span, std::string_view letters) const
{
    uint32_t passed = 0;
    for (const Span part : m_gene.coding) {
        const uint32_t begin = std::max(span.begin, part.begin);
        const uint32_t end = std::min(span.end, part.end);
        const uint32_t offset = passed + (m_gene.isReverse ? part.end - end : begin - part.begin);
        // An insertion at an intron's edge joins the exon.
        const bool isInside = begin < end || (span.length() == 0 && begin == end && offset > m_gene.phase &&
                                              offset < m_gene.phase + m_bases.size());
        if (isInside && offset + end - begin > m_gene.phase) {
            const std::string added(end - begin == span.length() ? letters : "");
            const uint32_t first = std::max(offset, m_gene.phase);
            return CodingEdit{first - m_gene.phase, offset + end - begin - first,
                              m_gene.isReverse ? otherStrandOf(added) : added};
        }
        passed += part.length();
    }
    return std::nullopt;
}

uint32_t GeneModel::positionOf(uint32_t offset) const
{
    offset += m_gene.phase;
    for (const Span part : m_gene.coding) {
        if (offset < part.length())
            return m_gene.isReverse ? part.end - 1 - offset : part.begin + offset;
        offset -= part.length();
    }
    return 0;
}

Effect GeneModel::effectOf(const CodingEdit& edit, const VariantList& list) const
{
    const uint32_t first = edit.offset / 3 * 3;
    const uint32_t end = edit.offset + edit.removed;
    const std::string before = m_bases.substr(first, (end + 2) / 3 * 3 - first);
    std::string after = before;
    for (uint32_t offset = 0; offset < after.size() && after.size() <= 3; ++offset) {
        const uint32_t position = positionOf(first + offset);
        for (const Variant& other : list.beginningIn(position, position + 1)) {
            if (other.isSnp())
                after[offset] = orientedLetters(list.lettersOf(other), {0, 0, 1}, m_gene.isReverse).front();
        }
    }
    after.replace(edit.offset - first, edit.removed, edit.added);

    Effect effect{Term::Frameshift, first / 3 + 1};
    const bool isInFrame = before.size() % 3 == after.size() % 3;
    const std::string old = m_code.translate(before);
    const std::string now = m_code.translate(after);
    if (first == 0 && m_code.isStart(before) && !m_code.isStart(after))
        effect.term = Term::StartLost;
    else if (first == 0 && m_code.isStart(before) && after.size() == 3 && before.size() == 3)
        effect.term = Term::StartRetained;
    else if (old == "*" && first + 3 == m_bases.size())
        effect.term = now.starts_with('*') ? Term::StopRetained : Term::StopLost;
    else if (isInFrame)
        effect.term = termOfProtein(old, now);
    else if (first + 6 >= m_bases.size()) // It costs the last residue at most.
        effect.term = Term::StopLost;
    // A stop that a long deletion takes along does not make that a mild change.
    if (effect.term == Term::StopLost && edit.removed >= shortestTruncation)
        effect.term = Term::FeatureTruncation;

    constexpr std::size_t longestShown = 30;
    if (const auto shown = [](const std::string& text) { return text.empty() ? "-" : text; };
        isInFrame && std::max(before.size(), after.size()) <= longestShown) {
        effect.codons = shown(before) + '/' + shown(after);
        effect.aminoAcids = shown(old) + '/' + shown(now);
    }
    return effect;
}

std::string GeneModel::basesWith(std::span<const Variant> variants, const VariantList& list) const
{
    std::vector<CodingEdit> edits;
    for (const Variant& variant : variants) {
        if (std::optional<CodingEdit> edit = editAt({variant.begin, variant.end}, list.lettersOf(variant)))
            edits.push_back(std::move(*edit));
    }
    std::ranges::sort(edits, std::greater(),
                      [](const CodingEdit& edit) { return std::pair(edit.offset, edit.removed); });
    std::string changed = m_bases;
    for (const CodingEdit& edit : edits)
        changed.replace(std::min<std::size_t>(edit.offset, changed.size()), edit.removed, edit.added);
    return changed;
}

bool GeneModel::staysOpenWith(std::span<const Variant> variants, const VariantList& list) const
{
    std::string changed = basesWith(variants, list);
    const bool isInFrame = changed.size() % 3 == m_bases.size() % 3;
    changed.resize(changed.size() - std::min<std::size_t>(3, changed.size()));
    return isInFrame && m_code.translate(changed).find('*') == std::string::npos;
}

bool GeneModel::isFrameshifted() const
{
    const std::string protein = m_code.translate(m_bases);
    return m_bases.size() % 3 != 0 && !protein.empty() && protein.find('*') < protein.size() - 1;
}

bool GeneModel::isWholeWith(std::span<const Variant> variants, const VariantList& list) const
{
    const std::string changed = basesWith(variants, list);
    return changed.size() % 3 == 0 && m_code.isStart(changed) &&
           m_code.translate(changed).find('*') == changed.size() / 3 - 1;
}

} // namespace warpbench::genome
