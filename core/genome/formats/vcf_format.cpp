#include "core/genome/formats/vcf_format.h"

#include "core/base/parallel.h"
#include "core/genome/formats/hts_files.h"

#include <QRegularExpression>
#include <QSet>

#include <htslib/bgzf.h>
#include <htslib/tbx.h>

#include <future>

namespace warpbench::genome {
namespace {

constexpr const char* declarations =
    R"(##FILTER=<ID=Overlap,Description="Two contigs of one haplotype claim this place">
##ALT=<ID=INV,Description="Inversion">
##ALT=<ID=TRA,Description="Translocation: these bases lie elsewhere">
##ALT=<ID=BND,Description="A contig joins these bases to another place, and does not show whether by an inversion or a move">
##INFO=<ID=SVTYPE,Number=1,Type=String,Description="INS, DEL, DUP, INV, TRA, BND, or RPL for a replacement">
##INFO=<ID=SVLEN,Number=A,Type=Integer,Description="Bases gained or lost, or else inverted or moved">
##INFO=<ID=END,Number=1,Type=Integer,Description="The last base of the reference that is affected">
##INFO=<ID=SOURCE,Number=1,Type=String,Description="The bases of the reference that a duplication copies">
##INFO=<ID=TARGET,Number=1,Type=String,Description="The base of the reference after which a translocation now lies">
##INFO=<ID=INVERTED,Number=0,Type=Flag,Description="The copy, or the moved block, is turned round">
##INFO=<ID=ORIGIN,Number=0,Type=Flag,Description="The event lies across a circle's origin, and has a record on each side">
##INFO=<ID=CSQ,Number=.,Type=String,Description="Effects on genes. Format: ALLELE_NUM|Consequence|SYMBOL|Gene|Protein_position|Amino_acids|Codons|Product">
##FORMAT=<ID=GT,Number=1,Type=String,Description="Genotype">
#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT)";

/// For a part of an INFO value.
QByteArray escaped(const QByteArray& text)
{
    return text.toPercentEncoding("!#$&'()*+/:<>?@[]^{}");
}

const char* typeOf(const Event& event)
{
    constexpr std::array types{"INS", "DEL", "RPL", "DUP", "INV", "TRA", "BND"};
    return types.at(static_cast<std::size_t>(event.kind));
}

/// One haplotype's variant. Those with the same key share a record.
struct Entry {
    enum class Sort : std::uint8_t { Snp, Small, Long, Rearranged };

    uint32_t position; ///< Of REF, from 0.
    Sort sort;
    const Variant* variant;
    const VariantList* list;
    const Event* event;
    std::size_t haplotype;
    bool isSure;

    std::string_view letters() const { return list->lettersOf(*variant); }
    bool isPadded() const { return variant->isIndel(); }

    auto key() const
    {
        return std::tuple(position, sort, variant->end, variant->begin, event ? event->kind : Event::Kind(),
                          event ? letters() : std::string_view());
    }
};

/// Writes the records whose position lies in one window of the reference.
class WindowWriter {
public:
    WindowWriter(const CallSet& calls, const RecordRange& window, TextBuffer& out)
        : m_calls(calls), m_window(window), m_bases(calls.reference.lettersOf(window.record)), m_out(out)
    {
    }

    SiteCounts write()
    {
        std::vector<Entry> entries;
        for (std::size_t haplotype = 0; haplotype < m_calls.haplotypes.size(); ++haplotype)
            gather(haplotype, entries);
        if (!std::ranges::is_sorted(entries, {}, &Entry::key))
            std::ranges::stable_sort(entries, {}, &Entry::key);
        for (auto first = entries.begin(), end = first; first != entries.end(); first = end) {
            end = std::find_if(first + 1, entries.end(), [&](const Entry& other) {
                return other.position != first->position || other.key() != first->key();
            });
            writeRecord({first, end});
        }
        return m_counts;
    }

private:
    void gather(std::size_t haplotype, std::vector<Entry>& entries) const
    {
        const HaplotypeCalls& calls = m_calls.haplotypes[haplotype];
        const RecordCalls& own = calls.records[m_window.record];
        for (const VariantList* list : {&own.sure, &own.doubtful, &own.rearranged}) {
            for (const Variant& variant : list->beginningIn(m_window.begin, m_window.end + 1)) {
                const uint32_t position = variant.begin - (variant.isIndel() && variant.begin > 0 ? 1 : 0);
                const Event* event =
                    variant.event == Variant::noEvent ? nullptr : &calls.events[variant.event];
                Entry::Sort sort = variant.isSnp() ? Entry::Sort::Snp : Entry::Sort::Small;
                if (event)
                    sort = event->hasBases() ? Entry::Sort::Long : Entry::Sort::Rearranged;
                if (position >= m_window.begin && position < m_window.end)
                    entries.push_back(
                        {position, sort, &variant, list, event, haplotype, list != &own.doubtful});
            }
        }
    }

    /// At a record's start, the base that an indel is written with comes after it.
    void writeAllele(const Entry& entry, std::string_view letters)
    {
        const Variant& variant = *entry.variant;
        if (entry.isPadded() && variant.begin > 0)
            m_out << baseOf(m_bases[variant.begin - 1]);
        std::ranges::transform(letters, m_out.extend(letters.size()), baseOf);
        if (entry.isPadded() && variant.begin == 0 && variant.end < m_bases.size())
            m_out << baseOf(m_bases[variant.end]);
    }

    void writeRecord(std::span<const Entry> entries)
    {
        const Entry& first = entries.front();
        m_out << m_calls.reference.records.names[m_window.record] << '\t' << first.position + 1 << "\t.\t";
        m_alleles.clear();
        for (const Entry& entry : entries) {
            if (std::ranges::find(m_alleles, entry.letters()) == m_alleles.end())
                m_alleles.push_back(entry.letters());
        }
        if (first.sort == Entry::Sort::Rearranged) {
            m_out << baseOf(m_bases[first.position]) << "\t<" << typeOf(*first.event) << '>';
        } else {
            writeAllele(first, m_bases.substr(first.variant->begin, first.variant->length()));
            for (char before = '\t'; const std::string_view letters : m_alleles) {
                m_out << std::exchange(before, ',');
                writeAllele(first, letters);
            }
        }
        const bool isSure = std::ranges::any_of(entries, &Entry::isSure);
        m_out << (isSure ? "\t.\tPASS\t" : "\t.\tOverlap\t");
        writeInfo(entries);
        m_out << "\tGT";
        for (const Sample& sample : m_calls.samples)
            writeGenotype(sample, entries);
        m_out << '\n';

        uint64_t& small = first.sort == Entry::Sort::Snp ? m_counts.snps : m_counts.indels;
        uint64_t& sure = first.event && first.event->length() >= shortestEvent ? m_counts.events : small;
        if (!first.event || !first.event->isSecondPart)
            ++(isSure ? sure : m_counts.doubtful);
    }

    int numberOf(const Entry& entry) const
    {
        return static_cast<int>(std::ranges::find(m_alleles, entry.letters()) - m_alleles.begin()) + 1;
    }

    void writeEvent(const Event& event, const Variant& variant)
    {
        m_out << "SVTYPE=" << typeOf(event) << ";SVLEN="
              << (event.hasBases() ? std::int64_t{variant.letterCount} - variant.length() : variant.length())
              << ";END="
              << variant.end + (event.hasBases() && variant.isIndel() && variant.begin == 0 ? 1 : 0);
        m_out << (event.whole ? ";ORIGIN" : "");
        if (!event.other)
            return;
        const std::string_view record = m_calls.reference.records.names[event.other->record];
        if (event.kind == Event::Kind::Duplication)
            m_out << ";SOURCE=" << record << ':' << event.other->begin + 1 << '-' << event.other->end;
        else if (!event.hasBases())
            m_out << ";TARGET=" << record << ':' << event.other->begin;
        m_out << (event.isInverted ? ";INVERTED" : "");
    }

    void writeInfo(std::span<const Entry> entries)
    {
        const Entry& first = entries.front();
        if (first.event)
            writeEvent(*first.event, *first.variant);
        if (m_calls.annotation.genes().empty()) {
            m_out << (first.event ? "" : ".");
            return;
        }
        std::vector<std::pair<Effect::Term, QByteArray>> effects;
        for (const Entry& entry : entries)
            addEffects(entry, effects);
        std::ranges::sort(effects);
        effects.erase(std::ranges::unique(effects).begin(), effects.end());
        m_out << (first.event ? ";CSQ" : "CSQ");
        for (char before = '='; const auto& [term, text] : effects)
            m_out << std::exchange(before, ',') << text.constData();
    }

    void addEffects(const Entry& entry, std::vector<std::pair<Effect::Term, QByteArray>>& effects)
    {
        const std::size_t before = effects.size();
        const auto add = [&](const Gene& gene, const Effect& effect) {
            effects.emplace_back(
                effect.term,
                QByteArrayList{QByteArray::number(numberOf(entry)), effect.name(), escaped(gene.name),
                               escaped(gene.id),
                               effect.proteinPosition > 0 ? QByteArray::number(effect.proteinPosition) : "",
                               effect.aminoAcids.c_str(), effect.codons.c_str(), escaped(gene.product)}
                    .join('|'));
        };
        const std::span genes = m_calls.annotation.genes();
        if (entry.sort == Entry::Sort::Rearranged) {
            forEachGeneCutBy(
                *entry.event, m_calls.annotation, m_calls.reference,
                [&](uint32_t gene, const Effect& effect, uint32_t) { add(genes[gene], effect); });
        } else {
            for (const uint32_t gene :
                 m_calls.annotation.genesAt(m_window.record, {entry.variant->begin, entry.variant->end})) {
                const GeneModel& model =
                    m_models.try_emplace(gene, genes[gene], m_calls.reference).first->second;
                if (const Effect effect = model.effectOf(*entry.variant, *entry.list);
                    effect.term != Effect::Term::Intergenic)
                    add(genes[gene], effect);
            }
        }
        if (effects.size() == before)
            add({}, {});
    }

    /// -1 if it is not known.
    int alleleOf(std::size_t haplotype, std::span<const Entry> entries) const
    {
        if (const auto own = std::ranges::find(entries, haplotype, &Entry::haplotype); own != entries.end())
            return own->isSure ? numberOf(*own) : -1;
        const HaplotypeCalls& calls = m_calls.haplotypes[haplotype];
        const Variant& variant = *entries.front().variant;
        const auto last = static_cast<uint32_t>(m_bases.size() - 1);
        // These are the bases on both sides of an insertion, and else the first and the last.
        const bool isKnown = calls.hasBaseAt(m_window.record, std::min(variant.begin, last)) &&
                             calls.hasBaseAt(m_window.record, std::max(variant.end, 1U) - 1);
        const bool hasOther = std::ranges::any_of(
            calls.records[m_window.record].sure.beginningIn(variant.begin, variant.begin + 1),
            [&](const Variant& other) { return variant.length() == 0 && other.length() == 0; });
        return isKnown && !hasOther ? 0 : -1;
    }

    void writeGenotype(const Sample& sample, std::span<const Entry> entries)
    {
        std::array alleles{alleleOf(sample.firstHaplotype, entries), 0};
        if (sample.haplotypeCount == 2)
            alleles[1] = alleleOf(sample.firstHaplotype + 1, entries);
        if (sample.haplotypeCount == 2 && !sample.isPhased)
            std::ranges::sort(alleles);
        for (char before = '\t'; const int allele : std::span(alleles).first(sample.haplotypeCount)) {
            m_out << std::exchange(before, sample.isPhased ? '|' : '/');
            allele < 0 ? m_out << '.' : m_out << allele;
        }
    }

    const CallSet& m_calls;
    RecordRange m_window;
    std::string_view m_bases;
    TextBuffer& m_out;
    std::vector<std::string_view> m_alleles;
    std::map<uint32_t, GeneModel> m_models;
    SiteCounts m_counts;
};

TextBuffer headerOf(const CallSet& calls)
{
    const RecordTable& records = calls.reference.records;
    TextBuffer out;
    out << vcfStart;
    for (uint32_t record = 0; record < records.count(); ++record)
        out << "##contig=<ID=" << records.names[record] << ",length=" << records.length(record) << ">\n";
    out << QByteArray(declarations).replace("\\t", "\t").constData();
    for (const Sample& sample : calls.samples)
        out << '\t' << sample.name.toStdString();
    return std::move(out << '\n');
}

} // namespace

void requireVcfNames(const RecordTable& reference)
{
    static const QRegularExpression unfit(R"(\A(\z|[#*=])|[,;"<>\\\x00-\x20\x7f])");
    QSet<QString> seen;
    for (uint32_t record = 0; record < reference.count(); ++record) {
        const QString name = QString::fromUtf8(QByteArrayView(reference.names[record]));
        if (name.contains(unfit) || seen.contains(name))
            throw InputError(QString("VCF cannot hold the name of the reference's record %1, '%2'.")
                                 .arg(record + 1)
                                 .arg(name),
                             R"(Give each record a name of its own, without any of , ; " < > and \.)");
        seen << name;
    }
}

SiteCounts formatVcf(const CallSet& calls, const std::function<void(std::span<const TextBuffer>)>& take,
                     const std::stop_token& stop)
{
    take(std::array{headerOf(calls)});
    constexpr uint32_t windowBases = 1 << 19;
    std::vector<RecordRange> windows;
    for (const Regions whole = Regions::wholeOf(calls.reference.records);
         const RecordRange& range : whole.ranges()) {
        for (uint32_t begin = 0; begin < range.end; begin += windowBases)
            windows.push_back({range.record, begin, std::min(begin + windowBases, range.end)});
    }
    SiteCounts sums;
    std::future<void> taken; // One round is taken while the next is spelled.
    const std::size_t atOnce = 16 * static_cast<std::size_t>(threadCount());
    for (std::size_t first = 0; first < windows.size(); first += atOnce) {
        std::vector<TextBuffer> texts(std::min(atOnce, windows.size() - first));
        std::vector<SiteCounts> counts(texts.size());
        parallelEach(texts.size(), stop, [&](std::size_t index) {
            counts[index] = WindowWriter(calls, windows[first + index], texts[index]).write();
        });
        for (const auto& [snps, indels, events, doubtful] : counts)
            sums = {sums.snps + snps, sums.indels + indels, sums.events + events, sums.doubtful + doubtful};
        if (taken.valid())
            taken.get();
        taken = std::async(std::launch::async | std::launch::deferred,
                           [&take, ready = std::move(texts)] { take(ready); });
    }
    if (taken.valid())
        taken.get();
    return sums;
}

std::string bgzipped(std::string_view text)
{
    std::string blocks;
    do {
        const std::string_view part = text.substr(0, BGZF_BLOCK_SIZE);
        const std::size_t start = blocks.size();
        std::size_t size = BGZF_MAX_BLOCK_SIZE;
        blocks.resize(start + size);
        if (bgzf_compress(&blocks[start], &size, std::string(part).c_str(), part.size(), -1) != 0)
            throw JobError("The VCF file could not be packed.");
        blocks.resize(start + size);
        text.remove_prefix(part.size());
    } while (!text.empty());
    return blocks;
}

void writeVcfIndex(const Destination& vcf)
{
    hts_set_log_level(HTS_LOG_OFF);
    std::int64_t longest = 0;
    if (BGZF* file = bgzf_open(wholePathOf(vcf.path).constData(), "r")) {
        kstring_t line{};
        while (bgzf_getline(file, '\n', &line) > 0 && line.s[0] == '#')
            longest =
                std::max<std::int64_t>(longest, QByteArray(line.s).split('=').back().chopped(1).toLongLong());
        hts_free(line.s);
        bgzf_close(file);
    }
    writeIndex(vcf, ".tbi", longest, [](const char* path, const char* index, int binBits) {
        return tbx_index_build3(path, index, binBits, threadCount() - 1, &tbx_conf_vcf) == 0;
    });
}

} // namespace warpbench::genome
