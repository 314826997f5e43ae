#include "core/genome/sequence/annotation.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/genome/sequence/annotation_parser.h"
#include "core/genome/sequence/genetic_code.h"
#include "core/input/text_source.h"

#include <QFileInfo>
#include <QHash>
#include <QRegularExpression>

namespace warpbench::genome {
namespace {

/// Nothing of a pipe, which could not be read again.
QByteArray startOf(const QString& path, unsigned sizeBytes)
{
    BulkVector<char> text;
    if (QFileInfo(path).isFile())
        TextSource(path, false, {}).read(text, sizeBytes);
    return QByteArrayView(text).toByteArray();
}

uint64_t lengthOf(std::span<const Span> spans)
{
    uint64_t sum = 0;
    for (const Span span : spans)
        sum += span.length();
    return sum;
}

/// NCBI's older names, such as gi|49175990|ref|NC_000913.2|, stand for their accession too.
QHash<QByteArray, uint32_t> recordsByName(const RecordTable& records)
{
    QHash<QByteArray, uint32_t> byName;
    for (uint32_t record = 0; record < records.count(); ++record) {
        const QByteArray name = QByteArrayView(records.names[record]).toByteArray();
        if (name.startsWith("gi|") || name.startsWith("ENA|"))
            byName[name.chopped(name.endsWith('|') ? 1 : 0).split('|').back()] = record;
        byName[name] = record;
    }
    return byName;
}

/// GFF3 lets a gene across a circle's origin run past the end. Returns false if it cannot lie in the record.
bool wrap(std::vector<Span>& spans, uint32_t length, bool isReverse)
{
    for (auto span = spans.begin(); span != spans.end(); ++span) {
        if (span->begin >= length || span->length() > length)
            return false;
        if (const uint32_t end = span->end; end > length) {
            span->end = length;
            span = spans.insert(span + (isReverse ? 0 : 1), {0, end - length});
        }
    }
    return true;
}

/// Of a gene's transcripts that overlap, the one that codes for most.
void keepBestTranscripts(std::vector<Gene>& genes)
{
    const auto rankOf = [](const Gene& gene) {
        return std::tuple(lengthOf(gene.coding), !gene.product.isEmpty(), gene.exons.size(),
                          lengthOf(gene.exons));
    };
    std::ranges::stable_sort(
        genes, {}, [](const Gene& gene) { return std::tie(gene.record, gene.id, gene.span.begin); });
    std::vector<Gene> kept;
    for (uint32_t reach = 0; Gene & gene : genes) {
        const bool isSame =
            !kept.empty() && kept.back().record == gene.record && kept.back().id == gene.id &&
            (gene.id.isEmpty() ? gene.span.begin == kept.back().span.begin : gene.span.begin < reach);
        reach = std::max(isSame ? reach : 0, gene.span.end);
        if (!isSame)
            kept.push_back(std::move(gene));
        else if (rankOf(gene) > rankOf(kept.back()))
            kept.back() = std::move(gene);
    }
    std::ranges::stable_sort(kept, {},
                             [](const Gene& gene) { return std::pair(gene.record, gene.span.begin); });
    genes = std::move(kept);
}

/// The two differ only in their start codons. A bacterium's genes have no introns, and some begin with GTG
/// or TTG.
int likelyTableOf(std::span<const Gene> genes, const Reference& reference)
{
    std::size_t coding = 0;
    std::size_t spliced = 0;
    std::size_t bacterial = 0;
    for (const Gene& gene : genes) {
        const std::string start = gene.codingBasesIn(reference.lettersOf(gene.record)).substr(0, 3);
        coding += gene.isCoding() ? 1 : 0;
        spliced += gene.coding.size() > 1 ? 1 : 0;
        bacterial += start == "GTG" || start == "TTG" ? 1 : 0;
    }
    const bool isStandard = 20 * spliced > genes.size() || (coding >= 10 && 100 * bacterial < coding);
    return isStandard ? GeneticCode::standard : GeneticCode::bacterial;
}

/// The annotation of another version of the genome has the right names, and the wrong places.
void requireOpenFrames(std::span<const Gene> genes, const Reference& reference, const QString& file)
{
    constexpr std::size_t sampled = 2000;
    int tried = 0;
    int closed = 0;
    for (std::size_t index = 0; index < genes.size(); index += genes.size() / sampled + 1) {
        const Gene& gene = genes[index];
        const std::string protein =
            GeneticCode(gene.table).translate(gene.codingBasesIn(reference.lettersOf(gene.record)));
        tried += gene.isCoding() ? 1 : 0;
        closed += !protein.empty() && protein.find('*') < protein.size() - 1 ? 1 : 0;
    }
    if (tried >= 10 && 4 * closed > tried)
        throw InputError(
            QString("The genes of %1 do not fit the reference: %2 of %3 that were checked have a "
                    "stop codon inside.")
                .arg(file, formatCount(closed), formatCount(tried)),
            "Use the annotation for this exact version of the genome. If its genetic code is an "
            "unusual one, give "
            "--translation-table.");
}

} // namespace

bool Gene::isInOrder() const
{
    return std::ranges::is_sorted(exons, {}, [&](Span exon) { return isReverse ? ~exon.begin : exon.begin; });
}

uint64_t Gene::codonCount() const
{
    return (lengthOf(coding) - std::min<uint64_t>(phase, lengthOf(coding))) / 3;
}

Span Gene::extent() const
{
    if (isInOrder())
        return span;
    return isReverse ? Span{exons.back().begin, exons.front().end}
                     : Span{exons.front().begin, exons.back().end};
}

std::string Gene::codingBasesIn(std::string_view bases) const
{
    std::string all;
    for (const Span part : coding) {
        std::string own(bases.substr(part.begin, part.length()));
        std::ranges::transform(own, own.begin(), baseOf);
        all += isReverse ? otherStrandOf(std::move(own)) : own;
    }
    return all.erase(0, phase);
}

AnnotationFile AnnotationFile::read(const QString& path, const JobContext& context)
{
    constexpr unsigned blockBytes = 1 << 20;
    TextSource source(path, context.wantsResult, context.stop);
    AnnotationParser parser;
    BulkVector<char> text;
    for (bool hasMore = true; hasMore; text.clear()) {
        hasMore = source.read(text, blockBytes);
        parser.parse({text.data(), text.size()}, source.name());
    }
    return {source.name(), parser.finish(), source.describe()};
}

bool AnnotationFile::hasOnlyFeatures(const QString& path)
try {
    static const QRegularExpression row(R"(\A(#.*\n|\n)*+([^\t\n]*\t){3}\d+\t\d+\t[^\t]*\t[-+.?]\t[012.]\t)");
    return QString::fromUtf8(startOf(path, 1 << 20)).contains(row) &&
           !startOf(path, 16 << 20).contains("\n>");
} catch (const Error&) {
    return false;
}

Annotation::Annotation(AnnotationFile file, const Reference& reference, int table, const JobContext& context)
{
    const QHash<QByteArray, uint32_t> records = recordsByName(reference.records);
    QByteArray stranger;
    for (Transcript& transcript : file.transcripts) {
        const auto name = std::ranges::find_if(transcript.recordNames,
                                               [&](const QByteArray& one) { return records.contains(one); });
        if (name == transcript.recordNames.end()) {
            stranger = stranger.isEmpty() ? transcript.recordNames.value(0, "?") : stranger;
            continue;
        }
        const uint32_t record = records[*name];
        Gene& gene = m_genes.emplace_back(Gene{std::move(transcript), record});
        const uint32_t length = reference.records.length(record);
        if (!wrap(gene.exons, length, gene.isReverse) || !wrap(gene.coding, length, gene.isReverse))
            throw InputError(QString("The gene %1 of %2 lies beyond the end of the reference's %3.")
                                 .arg(gene.id, file.name, reference.records.displayName(record)),
                             "Use the annotation for this exact version of the genome.");
        gene.span = gene.exons.front();
        for (const std::vector<Span>* parts : {&gene.exons, &gene.coding}) {
            for (const Span part : *parts)
                gene.span = {std::min(gene.span.begin, part.begin), std::max(gene.span.end, part.end)};
        }
    }
    const int usual = table > 0 ? table : likelyTableOf(m_genes, reference);
    for (Gene& gene : m_genes)
        gene.table = gene.table > 0 ? gene.table : usual;
    if (!stranger.isEmpty() && m_genes.empty())
        throw InputError(
            QString("The record names of %1 do not match the reference's: it has %2, and the reference %3.")
                .arg(file.name, stranger, reference.records.displayName(0)),
            "Use the annotation that came with this reference, or give both the same names.");
    if (!stranger.isEmpty())
        context.notify({true, QString("Some record names of %1, such as %2, do not match the reference's. "
                                      "Their genes are left out.")
                                  .arg(file.name, stranger)});
    keepBestTranscripts(m_genes);
    requireOpenFrames(m_genes, reference, file.name);
    index();
}

void Annotation::index()
{
    for (uint32_t index = 0; const Gene& gene : m_genes) {
        for (const Span span : gene.isInOrder() ? std::vector{gene.span} : gene.exons)
            m_extents.push_back({gene.record, span, index});
        ++index;
    }
    std::ranges::stable_sort(m_extents, {},
                             [](const Extent& one) { return std::pair(one.record, one.span.begin); });
    for (const Extent* last = nullptr; Extent & extent : m_extents) {
        extent.reach = std::max(extent.span.end, last && last->record == extent.record ? last->reach : 0);
        last = &extent;
    }
}

std::vector<uint32_t> Annotation::genesAt(uint32_t record, Span span) const
{
    std::vector<uint32_t> found;
    for (auto extent =
             std::ranges::lower_bound(m_extents, std::pair(record, span.begin), {},
                                      [](const Extent& one) { return std::pair(one.record, one.reach); });
         extent != m_extents.end() && extent->record == record && extent->span.begin <= span.end; ++extent) {
        if (extent->span.end >= span.begin && (found.empty() || found.back() != extent->gene))
            found.push_back(extent->gene);
    }
    return found;
}

} // namespace warpbench::genome
