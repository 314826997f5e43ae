#include "core/variants/recorder.h"

#include "core/base/parallel.h"
#include "core/base/units.h"
#include "core/genome/call/core_snps.h"
#include "core/project/block_codec.h"
#include "core/variants/tables.h"

#include <numeric>

namespace warpbench::variants {

using namespace genome;

namespace {

constexpr std::array kindNames{"insertion",     "deletion",      "replacement",       "duplication",
                               "inversion",     "translocation", "rearrangement",     "scaffold_gap",
                               "origin",        "contig_end",    "unresolved_repeat", "only_in_reference",
                               "only_in_sample"};

QString nameOf(const Gene& gene)
{
    return QString::fromUtf8(gene.name.isEmpty() ? gene.id : gene.name).simplified();
}

/// An event is named as what it is. That it also shifts the frame says little.
QString nameOfWorst(const GeneState& state)
{
    if (!state.cause)
        return QString("%1 %2").arg(state.worst.name(), state.worst.proteinChange().c_str()).trimmed();
    using Kind = Event::Kind;
    const Kind kind = state.cause->kind == Kind::Duplication ? Kind::Insertion : state.cause->kind;
    QString text = kindNames.at(static_cast<std::size_t>(kind));
    if (kind != Kind::Rearrangement) // Its length is only that of a contig.
        text += " of " + formatCount(state.cause->length(), "base", "bases");
    if (const uint32_t codon = state.worst.proteinPosition; codon > 0)
        text += QString(" %1 codon %2").arg(kind == Kind::Insertion ? "at" : "from").arg(codon);
    return text;
}

/// `records` are the sample's.
QString worstChangeOf(const GeneState& state, const RecordTable& records)
{
    if (state.isRestored)
        return "pseudogene restored";
    const bool hasWorst = state.changes > 0 && state.kind != GeneState::Kind::Pseudogene;
    if (const std::optional<RecordRange>& frame = state.wholeFrame)
        return QString("whole reading frame%1, at %2:%3-%4")
            .arg(hasWorst ? " despite " + termInWords(nameOfWorst(state)) : "",
                 records.displayName(frame->record), QString::number(frame->begin + 1),
                 QString::number(frame->end));
    if (!hasWorst)
        return {};
    return nameOfWorst(state) + (state.isMended ? ", but the frame is restored" : "");
}

} // namespace

void storeText(const char* series, std::string_view text, const JobContext& context)
{
    constexpr std::size_t blockBytes = 1 << 22;
    std::vector<QByteArray> blocks(context.keepBlock ? divideRoundingUp(text.size(), blockBytes) : 0);
    parallelFor(blocks.size(), [&](std::size_t index) {
        blocks[index] = encodeBytes(text.substr(index * blockBytes, blockBytes));
    });
    for (const QByteArray& block : blocks)
        context.keepBlock(series, block);
}

QString Recorder::genesOf(const Event& event) const
{
    std::vector parts{event.reference};
    if (event.whole) {
        const auto [record, begin, end] = event.whole->reference;
        parts = {{record, begin, m_reference.records.length(record)}, {record, 0, end}};
    }
    QList<uint32_t> found;
    const auto add = [&](uint32_t gene) {
        if (!event.whole || !found.contains(gene))
            found << gene;
    };
    const std::span genes = m_annotation.genes();
    for (Event part = event; const RecordRange& range : parts) {
        part.reference = range;
        forEachGeneCutBy(part, m_annotation, m_reference,
                         [&](uint32_t gene, const Effect&, uint32_t) { add(gene); });
        if (!event.hasBases() && event.kind != Event::Kind::OnlyInReference)
            continue;
        for (const uint32_t gene : m_annotation.genesAt(range.record, {range.begin, range.end})) {
            if (genes[gene].span.begin < range.end && range.begin < genes[gene].span.end)
                add(gene);
        }
    }
    QStringList names;
    for (const uint32_t gene : found)
        names << nameOf(genes[gene]);
    constexpr qsizetype mostNamed = 5;
    return names.mid(0, mostNamed).join(", ") +
           (names.size() > mostNamed ? QString(" and %1 more").arg(names.size() - mostNamed) : QString());
}

EventRow Recorder::rowOf(const Event& event, const RecordTable& records) const
{
    EventRow row;
    row.kind = kindNames.at(static_cast<std::size_t>(event.kind));
    row.length = event.length();
    row.isInverted = event.isInverted && event.isVariant();
    row.genes = genesOf(event);
    if (event.kind != Event::Kind::OnlyInQuery) {
        const bool isTandem = event.kind == Event::Kind::Duplication && event.isTandem();
        const RecordRange range = isTandem ? event.other.value_or(event.reference) : event.reference;
        row.record = m_reference.records.displayName(range.record);
        row.start =
            event.whole ? event.whole->reference.begin + 1 : range.begin + (range.length() > 0 ? 1 : 0);
        row.end = event.whole ? event.whole->reference.end : range.end;
        if (const std::optional<RecordRange>& other = event.other; other && !isTandem && event.isVariant())
            row.otherPlace = m_reference.records.displayName(other->record) +
                             (other->length() > 0 ? QString(":%1-%2").arg(other->begin + 1) : QString(":%1"))
                                 .arg(other->end);
    }
    if (event.kind != Event::Kind::OnlyInReference) {
        row.contig = records.displayName(event.query.record);
        row.contigPosition = event.query.begin + (event.query.length() > 0 ? 1 : 0);
    }
    return row;
}

GeneCounts Recorder::addGenes(const QString& name, std::span<const GeneState> states,
                              const RecordTable& records)
{
    constexpr qsizetype mostInReport = 200;
    std::vector<std::size_t> order(states.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return states[index].kind; });

    GeneCounts counts;
    const std::array byKind{&counts.broken,  &counts.absent,     &counts.altered,
                            &counts.unknown, &counts.pseudogene, &counts.intact};
    std::string text;
    for (const std::size_t index : order) {
        const Gene& gene = m_annotation.genes()[index];
        const GeneState& state = states[index];
        ++*byKind.at(static_cast<std::size_t>(state.kind));
        const QStringList cells{name,
                                state.name(),
                                nameOf(gene),
                                QString::fromUtf8(gene.id).simplified(),
                                QString::fromUtf8(gene.product).simplified(),
                                QString::number(state.changes),
                                worstChangeOf(state, records),
                                m_reference.records.displayName(gene.record),
                                QString::number(state.position + 1),
                                QString::number(gene.extent().begin + 1),
                                QString::number(gene.extent().end),
                                gene.isReverse ? "reverse" : "forward",
                                gene.isCoding() ? QString::number(gene.codonCount()) : QString()};
        text += cells.join('\t').toStdString() + '\n';
        if (state.kind <= GeneState::Kind::Altered && m_lists.harmedGenes.size() < mostInReport)
            m_lists.harmedGenes << cells;
    }
    storeText(series::genes, text, m_context);
    return counts;
}

SiteCounts Recorder::addDensity(const HaplotypeCalls& calls)
{
    const RecordTable& records = m_reference.records;
    const uint64_t width = records.totalLength() / Lists::densityBins + 1;
    std::vector<uint64_t>& bins = m_lists.density.emplaceBack(divideRoundingUp(records.totalLength(), width));
    SiteCounts counts;
    for (uint32_t record = 0; record < records.count(); ++record) {
        counts.doubtful += calls.records[record].doubtful.all().size();
        for (const Variant& variant : calls.records[record].sure.all()) {
            if (variant.event != Variant::noEvent)
                continue;
            ++(variant.isSnp() ? counts.snps : counts.indels);
            ++bins[std::min<std::size_t>((records.starts[record] - record - 1 + variant.begin) / width,
                                         bins.size() - 1)];
        }
    }
    return counts;
}

void Recorder::add(const QString& name, const HaplotypeCalls& calls, const AlignedGenome& genome,
                   const RecordTable& records, uint32_t firstRecord)
{
    const GeneCounts genes =
        addGenes(name, geneStatesOf(calls, m_annotation, genome, m_context.stop), records);
    Haplotype& haplotype =
        m_calls.haplotypes.emplaceBack(Haplotype{name, firstRecord, records.count(), addDensity(calls),
                                                 calls.callable.bases(), genes, calls.assembly});
    std::vector<Event> events = calls.events;
    std::erase_if(events, [](const Event& event) { return event.isSecondPart; });
    std::ranges::stable_sort(events, {}, [](const Event& event) {
        // What only one genome has matters most, and the longest of that.
        const bool isUnshared = event.kind >= Event::Kind::OnlyInReference;
        return std::tuple(!isUnshared, isUnshared ? ~event.length() : 0, startOf(event.reference));
    });
    for (const Event& event : events) {
        if (event.isVariant() && event.length() < shortestEvent) {
            ++haplotype.variants.indels;
            continue;
        }
        haplotype.variants.events += event.isVariant() ? 1 : 0;
        (event.isVariant() ? m_lists.events : m_lists.regions).emplaceBack(rowOf(event, records)).sample =
            name;
    }
}

void Recorder::finish(const CallSet& calls, const SiteCounts& sites, const QString& referenceName, Run& run)
{
    const Regions callable = callableInAll(calls.haplotypes);
    TextBuffer text;
    for (const RecordRange& range : callable.ranges())
        text << m_reference.records.names[range.record] << '\t' << range.begin << '\t' << range.end
             << "\tcallable\n";
    storeText(series::callable, text.text(), m_context);

    if (calls.haplotypes.size() > 1) {
        CoreSnps core = CoreSnps::of(calls.haplotypes, m_reference, m_context.stop);
        const QStringList names = rowNamesOf(m_calls, referenceName);
        for (qsizetype row = 0; const std::string& bases : core.rows) {
            QString name = names.value(row++);
            storeText(series::core, '>' + name.replace(' ', '_').toStdString() + '\n' + bases + '\n',
                      m_context);
        }
        m_calls.coreBases = core.coreBases;
        m_calls.distances = std::move(core.distances);
    }
    m_calls.sites = sites;
    m_calls.samples = calls.samples.size();
    m_calls.genes = m_annotation.genes().size();
    m_calls.callableBases = callable.bases();
    m_calls.hasTables = static_cast<bool>(m_context.keepBlock);
    run.result["variants"] = encode(m_calls);
    run.bulk = encodeFields(m_lists);
}

} // namespace warpbench::variants
