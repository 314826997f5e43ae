#include "core/variants/tables.h"

#include "core/base/units.h"
#include "core/project/block_codec.h"
#include "core/project/project.h"
#include "core/report/csv.h"
#include "core/variants/settings.h"

#include <QRegularExpression>

namespace warpbench::variants {
namespace {

constexpr qsizetype firstSampleColumn = 9;

QByteArray textOf(const QList<EventRow>& rows)
{
    QString text;
    const auto ifAny = [](std::uint32_t number, bool isGiven) {
        return isGiven ? QString::number(number) : QString();
    };
    for (const EventRow& row : rows)
        text += QStringList{row.sample,
                            row.kind,
                            row.record,
                            ifAny(row.start, !row.record.isEmpty()),
                            ifAny(row.end, !row.record.isEmpty()),
                            QString::number(row.length),
                            row.otherPlace,
                            row.genes,
                            row.contig,
                            ifAny(row.contigPosition, !row.contig.isEmpty()),
                            row.isInverted ? "yes" : ""}
                    .join('\t') +
                '\n';
    return text.toUtf8();
}

QString valueIn(const QString& info, const QString& key)
{
    for (const QString& pair : info.split(';')) {
        if (pair.startsWith(key + '='))
            return pair.sliced(key.size() + 1);
    }
    return {};
}

QString changeOf(const QStringList& columns)
{
    static const QMap<QString, QString> kinds{
        {"INS", "Insertion"}, {"DEL", "Deletion"},      {"RPL", "Replacement"},  {"DUP", "Duplication"},
        {"INV", "Inversion"}, {"TRA", "Translocation"}, {"BND", "Rearrangement"}};
    const QString type = valueIn(columns.value(7), "SVTYPE");
    if (type.isEmpty())
        return columns.value(3) + " → " + columns.value(4);
    const qint64 length =
        type == "RPL" ? columns.value(3).size() : std::abs(valueIn(columns.value(7), "SVLEN").toLongLong());
    return QString("%1 of %2").arg(kinds.value(type), formatCount(length, "base", "bases"));
}

QStringList carriersOf(const QStringList& columns, const QStringList& samples)
{
    static const QRegularExpression changed("[1-9]");
    QStringList carriers;
    for (qsizetype index = 0; index < samples.size(); ++index) {
        if (const QString genotype = columns.value(firstSampleColumn + index); genotype.contains(changed))
            carriers << samples[index] + (genotype == "1" ? "" : " " + genotype);
    }
    return carriers;
}

std::string csvLine(const QStringList& cells)
{
    static const QRegularExpression number(R"(\A\d+\z)");
    std::string line;
    for (const QString& cell : cells)
        line += (cell.contains(number) ? cell.toStdString() : csvText(cell.toStdString())) + ',';
    line.back() = '\n';
    return line;
}

QByteArray distancesOf(const Run& run)
{
    const auto calls = decode<Calls>(run.result["variants"]);
    const QStringList names =
        rowNamesOf(calls, align::genomeName(Settings::fromJson(run.request.settings).referencePath));
    std::string text = csvHeader::distances + csvLine(names);
    for (qsizetype row = 0; const std::vector<std::uint64_t>& distances : calls.distances) {
        QStringList cells{names.value(row++)};
        for (const std::uint64_t distance : distances)
            cells << QString::number(distance);
        text += csvLine(cells);
    }
    return QByteArray::fromStdString(text);
}

} // namespace

QStringList rowNamesOf(const Calls& calls, QString referenceName)
{
    QStringList names;
    for (const Haplotype& haplotype : calls.haplotypes)
        names << haplotype.name;
    while (names.contains(QString(referenceName).replace(' ', '_')))
        referenceName += "_reference";
    return names << referenceName;
}

QString termInWords(const QString& text)
{
    const QString term = text.section(' ', 0, 0);
    return QString(term).replace('_', ' ') + text.sliced(term.size());
}

QString EventRow::kindInWords() const
{
    QString words = termInWords(kind);
    if (kind == "duplication")
        words.prepend(otherPlace.isEmpty() ? "tandem " : "dispersed ");
    return capitalised((isInverted ? "inverted " : "") + words);
}

QByteArray loadText(const Project& project, const Run& run, const char* series, const std::stop_token& stop)
{
    QByteArray text;
    for (const QByteArray& block : project.blocksToLoad(run.id, series)) {
        throwIfStopped(stop);
        text += decodeBytes(block);
    }
    return text;
}

Rows::Rows(Sort sort, const Project& project, const Run& run, const std::stop_token& stop) : m_sort(sort)
{
    if (sort == Sort::Events || sort == Sort::Regions)
        m_text = textOf(decode<QList<EventRow>>(run.bulk[sort == Sort::Events ? "events" : "regions"]));
    else
        m_text = loadText(project, run, sort == Sort::Genes ? series::genes : series::vcf, stop);
    qsizetype begin = 0;
    if (sort == Sort::Variants) {
        const qsizetype header = m_text.indexOf("\n#CHROM\t") + 1;
        begin = m_text.indexOf('\n', header) + 1;
        requireIntact(header > 0 && begin > 0);
        m_samples =
            QString::fromUtf8(m_text.sliced(header, begin - header - 1)).split('\t').mid(firstSampleColumn);
    }
    do {
        m_starts.push_back(begin);
    } while ((begin = m_text.indexOf('\n', begin) + 1) > 0);
}

QByteArrayView Rows::lineOf(std::size_t row) const
{
    return QByteArrayView(m_text).sliced(m_starts[row], m_starts[row + 1] - m_starts[row] - 1);
}

QStringList Rows::cellsOf(std::size_t row) const
{
    QStringList columns = columnsOf(row);
    if (m_sort == Sort::Genes) // An older run has no count of codons.
        columns.resize(QByteArrayView(csvHeader::genes).count(',') + 1);
    if (m_sort != Sort::Variants)
        return columns;
    QStringList effect = valueIn(columns.value(7), "CSQ").section(',', 0, 0).split('|');
    for (QString& part : effect)
        part = QString::fromUtf8(QByteArray::fromPercentEncoding(part.toUtf8()));
    const QString aminoAcids = effect.value(5);
    return {columns.value(0),
            columns.value(1),
            changeOf(columns),
            columns.value(6) == "PASS" ? carriersOf(columns, m_samples).join(", ") : "Contigs overlap",
            effect.value(1),
            effect.value(2).isEmpty() ? effect.value(3) : effect.value(2),
            aminoAcids.isEmpty()
                ? QString()
                : aminoAcids.section('/', 0, 0) + effect.value(4) + aminoAcids.section('/', 1),
            effect.value(7)};
}

Rows::Place Rows::placeOf(std::size_t row) const
{
    const QStringList columns = columnsOf(row);
    if (m_sort == Sort::Variants)
        return {carriersOf(columns, m_samples).value(0).section(' ', 0, 0), columns.value(0),
                columns.value(1).toUInt()};
    const qsizetype record = m_sort == Sort::Genes ? 7 : 2;
    return {columns.value(0), columns.value(record), columns.value(record + 1).toUInt()};
}

std::vector<std::size_t> Rows::find(const QString& search, const std::stop_token& stop) const
{
    const QStringList words = QString(search).remove(',').split(' ', Qt::SkipEmptyParts);
    std::vector<std::size_t> found;
    for (std::size_t row = 0; row < size(); ++row) {
        throwIfStopped(stop);
        const QString text = words.isEmpty() ? QString() : cellsOf(row).join('\t').remove(',');
        if (std::ranges::all_of(
                words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); }))
            found.push_back(row);
    }
    return found;
}

void Rows::writeCsv(std::span<const std::size_t> rows, const Destination& destination,
                    const std::stop_token& stop) const
{
    constexpr std::array headers{csvHeader::variants, csvHeader::events, csvHeader::events, csvHeader::genes};
    const std::unique_ptr<OutputFile> file = destination.open(Content::Differences);
    std::string text = headers.at(static_cast<std::size_t>(m_sort));
    for (const std::size_t row : rows) {
        throwIfStopped(stop);
        if (text += csvLine(cellsOf(row)); text.size() > 1 << 20) {
            file->write(text);
            text.clear();
        }
    }
    file->write(text);
    file->commit();
}

Content contentOf(Part part)
{
    // An alignment of SNPs cannot be told from other sequences, so it replaces none.
    constexpr std::array contents{Content::Variants,    Content::Callable,    Content::Nothing,
                                  Content::Differences, Content::Differences, Content::Differences};
    return contents.at(static_cast<std::size_t>(part));
}

void savePart(Part part, const Project& project, const Run& run, const Destination& destination,
              const std::stop_token& stop)
{
    const auto calls = decode<Calls>(run.result["variants"]);
    if ((part == Part::Core || part == Part::Distances) && calls.distances.empty())
        throw UsageError("SNP distances and the core alignment need at least two assemblies.");
    if (part == Part::Genes && calls.genes == 0)
        throw UsageError("A table of genes needs --genes, or an annotated reference.");
    if (part == Part::Distances) {
        destination.write(contentOf(part), distancesOf(run));
    } else if (part == Part::Events || part == Part::Genes) {
        Run whole = run;
        whole.bulk["events"] = encode(decode<Lists>(run.bulk).events + decode<Lists>(run.bulk).regions);
        const Rows rows(part == Part::Events ? Rows::Sort::Events : Rows::Sort::Genes, project, whole, stop);
        rows.writeCsv(rows.find({}, stop), destination, stop);
    } else {
        constexpr std::array names{series::vcf, series::callable, series::core};
        destination.write(contentOf(part),
                          loadText(project, run, names.at(static_cast<std::size_t>(part)), stop));
    }
}

} // namespace warpbench::variants
