#include "core/base/units.h"
#include "core/input/text_source.h"
#include "core/map/collector.h"
#include "core/map/map_job.h"
#include "core/map/preset_choice.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <charconv>
#include <unordered_map>

namespace warpbench::map {

using namespace genome;

namespace {

enum class Dialect : std::uint8_t { None, Paf, Delta };

Dialect dialectOf(std::span<const char> start)
{
    static const QRegularExpression paf(R"(\A(\s|#.*)*+[^\t\n]+(\t\d+){3}\t[-+*]\t[^\t\n]+(\t\d+){6})");
    static const QRegularExpression delta(R"(\A.+\nNUCMER\s*\n)");
    const QString text =
        QString::fromUtf8(QByteArrayView(start.first(std::min<std::size_t>(start.size(), 1 << 14))));
    if (text.contains(delta))
        return Dialect::Delta;
    return text.contains(paf) ? Dialect::Paf : Dialect::None;
}

/// Numbers records in the order in which they are first named.
struct RecordIndex {
    RecordTable records{{}, {1}, {}};
    std::unordered_map<std::string, uint32_t> numbers;

    /// Nothing if it had another length before.
    std::optional<uint32_t> add(std::string_view name, uint32_t length)
    {
        const auto [entry, isNew] = numbers.emplace(name, records.count());
        if (isNew)
            records.append(name, length);
        return records.length(entry->second) == length ? std::optional(entry->second) : std::nullopt;
    }
};

class AlignmentReader {
public:
    AlignmentReader(QString name, Dialect dialect) : m_name(std::move(name)), m_dialect(dialect) {}

    void take(std::string_view line)
    {
        ++m_line;
        m_fields.clear();
        line = line.substr(0, line.find_last_not_of(' ') + 1);
        for (std::size_t end = 0; !line.empty(); line.remove_prefix(std::min(line.size(), end + 1))) {
            end = std::min(line.size(),
                           m_dialect == Dialect::Paf ? line.find('\t') : line.find_first_of(" \t"));
            if (end > 0)
                m_fields.push_back(line.substr(0, end));
        }
        if (m_fields.empty() || m_fields.front().starts_with('#'))
            return;
        if (m_dialect == Dialect::Paf)
            takePaf();
        else if (m_line > 2)
            takeDelta();
    }

    Run finish(const JobContext& context)
    {
        require(!m_open, "the file ends in the middle of an alignment");
        if (m_alignments.empty())
            throw InputError(QString("%1 has no alignments.").arg(m_name));
        std::ranges::stable_sort(m_alignments, {}, [](const Alignment& one) {
            return std::pair(one.query.record, ~one.counts.identical);
        });
        QuerySizes sizes;
        for (uint32_t record = 0; record < m_query.records.count(); ++record)
            sizes.add(m_query.records.length(record));
        Collector collector(m_reference.records, {},
                            m_hasIdentities ? align::Kept::Counts : align::Kept::Places,
                            sizes.looksLikeReads() || sizes.records > 20'000, context);
        collector.add(m_query.records, m_alignments, {});
        Run run;
        collector.finish({}, {}, {}, run);
        return run;
    }

private:
    void require(bool holds, const char* cause) const
    {
        if (!holds)
            throw InputError(QString("%1, line %2: %3.").arg(m_name, QString::number(m_line), cause));
    }

    template <typename Number = uint32_t>
    Number numberIn(std::string_view text) const
    {
        text = text.substr(0, text.find_last_not_of(' ') + 1);
        Number number{};
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        require(error == std::errc() && end == text.data() + text.size(), "a number is missing or wrong");
        return number;
    }

    uint32_t recordOf(RecordIndex& index, std::string_view name, std::string_view length) const
    {
        const std::optional<uint32_t> record = index.add(name, numberIn(length));
        require(record.has_value(), "two records of different lengths have the same name");
        return record.value_or(0);
    }

    std::optional<std::string_view> tag(std::string_view start) const
    {
        const auto field = std::ranges::find_if(m_fields.begin() + 12, m_fields.end(),
                                                [&](std::string_view one) { return one.starts_with(start); });
        return field == m_fields.end() ? std::nullopt : std::optional(field->substr(start.size()));
    }

    void takePaf()
    {
        require(m_fields.size() >= 12, "a PAF row has at least 12 columns");
        const uint32_t query = recordOf(m_query, m_fields[0], m_fields[1]);
        if (m_fields[4] == "*" || tag("tp:A:S") || tag("tp:A:i"))
            return;
        require(m_fields[4] == "+" || m_fields[4] == "-", "the strand is neither + nor -");
        Alignment alignment;
        alignment.query = {query, numberIn(m_fields[2]), numberIn(m_fields[3])};
        alignment.reference = {recordOf(m_reference, m_fields[5], m_fields[6]), numberIn(m_fields[7]),
                               numberIn(m_fields[8])};
        alignment.isReverse = m_fields[4] == "-";
        alignment.quality = static_cast<std::uint8_t>(std::min(numberIn(m_fields[11]), 255U));
        alignment.counts.identical = numberIn(m_fields[9]);

        // Without a CIGAR, the counts of bases are only those of the seeds.
        std::string_view cigar = tag("cg:Z:").value_or("");
        m_hasIdentities = m_hasIdentities && !cigar.empty();
        while (!cigar.empty()) {
            const std::size_t letter = cigar.find_first_not_of("0123456789");
            require(letter != std::string_view::npos, "the CIGAR is cut off");
            const uint32_t length = numberIn(cigar.substr(0, letter));
            if (cigar[letter] == 'I' || cigar[letter] == 'D' || cigar[letter] == 'N')
                alignment.counts.add(
                    Edit::of(cigar[letter] == 'I' ? EditKind::Insertion : EditKind::Deletion, length));
            cigar.remove_prefix(letter + 1);
        }
        add(std::move(alignment));
    }

    void takeDelta()
    {
        if (m_open) {
            require(m_fields.size() == 1, "an alignment's list of gaps does not end with 0");
            takeGap(*m_open, numberIn<std::int64_t>(m_fields.front()));
        } else if (m_fields.front().starts_with('>')) {
            require(m_fields.size() == 4, "a header has two names and two lengths");
            m_records.emplace(recordOf(m_reference, m_fields[0].substr(1), m_fields[2]),
                              recordOf(m_query, m_fields[1], m_fields[3]));
        } else {
            require(m_fields.size() == 7 && m_records,
                    "an alignment has seven numbers, and follows a header");
            const auto [first, last] = std::pair(numberIn(m_fields[2]), numberIn(m_fields[3]));
            const auto [reference, query] = m_records.value_or(std::pair(0U, 0U));
            Alignment& alignment = m_open.emplace();
            alignment.reference = {reference, numberIn(m_fields[0]) - 1, numberIn(m_fields[1])};
            alignment.query = {query, std::min(first, last) - 1, std::max(first, last)};
            alignment.isReverse = first > last;
            alignment.quality = Alignment::noQuality;
            m_errors = numberIn(m_fields[4]);
            m_lastGap = 0;
        }
    }

    /// Each number is the distance to the next column with a gap, and is negative if that is in the
    /// reference.
    void takeGap(Alignment& alignment, std::int64_t distance)
    {
        EditCounts& counts = alignment.counts;
        if (distance == 0) {
            counts.identical = alignment.reference.length() + counts.inserted - m_errors;
            add(std::move(alignment));
            m_open.reset();
            return;
        }
        const bool goesOn = std::abs(distance) == 1 && m_lastGap * distance > 0;
        ++(distance < 0 ? counts.inserted : counts.deleted);
        (distance < 0 ? counts.insertions : counts.deletions) += goesOn ? 0 : 1;
        m_lastGap = distance < 0 ? -1 : 1;
    }

    /// Its counts lack the mismatches.
    void add(Alignment alignment)
    {
        const auto fits = [](const RecordRange& range, const RecordTable& records) {
            return range.begin < range.end && range.end <= records.length(range.record) &&
                   range.length() < 1U << 31;
        };
        require(fits(alignment.reference, m_reference.records) && fits(alignment.query, m_query.records),
                "an alignment does not lie within its records");
        EditCounts& counts = alignment.counts;
        const uint64_t referenceLength = alignment.reference.length();
        counts.mismatched = referenceLength - counts.deleted - counts.identical;
        if (!m_hasIdentities) {
            const uint32_t shared = std::min(alignment.query.length(), alignment.reference.length());
            counts = {shared, 0, alignment.query.length() - shared, referenceLength - shared};
        }
        require(counts.identical > 0 && counts.identical <= referenceLength &&
                    counts.mismatched <= referenceLength && counts.queryLength() == alignment.query.length(),
                "an alignment's gaps and matches do not add up to its length");
        m_alignments.push_back(std::move(alignment));
    }

    QString m_name;
    Dialect m_dialect;
    uint64_t m_line = 0;
    std::vector<std::string_view> m_fields;
    RecordIndex m_reference;
    RecordIndex m_query;
    std::vector<Alignment> m_alignments;
    bool m_hasIdentities = true;

    // Of a delta file.
    std::optional<std::pair<uint32_t, uint32_t>> m_records;
    std::optional<Alignment> m_open;
    uint32_t m_errors = 0;
    std::int64_t m_lastGap = 0;
};

constexpr unsigned blockBytes = 1 << 20;

} // namespace

bool isImportable(const QString& path)
try {
    BulkVector<char> text;
    return QFileInfo(path).isFile() && TextSource(path, false, {}).read(text, 1 << 14) &&
           dialectOf(text) != Dialect::None;
} catch (const Error&) {
    return false;
}

Run importAlignments(const QString& path, const JobContext& context)
{
    constexpr std::size_t longestLine = 512 << 20;
    inspectInput(path);
    TextSource source(path, true, context.stop);
    BulkVector<char> text;
    bool hasMore = source.read(text, blockBytes);
    const Dialect dialect = dialectOf(text);
    if (dialect == Dialect::None)
        throw InputError(
            QString(hasMore ? "%1 is neither PAF nor nucmer's delta." : "%1 is empty.").arg(source.name()));

    AlignmentReader reader(source.name(), dialect);
    for (std::size_t searched = 0; hasMore; searched = text.size()) {
        throwIfStopped(context.stop);
        hasMore = source.read(text, blockBytes);
        if (!hasMore)
            text.push_back('\n');
        const std::string_view all(text.data(), text.size());
        std::size_t begin = 0;
        for (std::size_t end = all.find('\n', searched); end != std::string_view::npos;
             end = all.find('\n', begin = end + 1))
            reader.take(all.substr(begin, end - begin));
        text.erase(text.begin(), text.begin() + static_cast<std::ptrdiff_t>(begin));
        if (text.size() > longestLine)
            throw InputError(QString("%1 is too large: the limit is %2 for one line.")
                                 .arg(source.name(), formatBytes(longestLine)));
    }
    Run run = reader.finish(context);
    run.name = QFileInfo(path).fileName();
    run.inputs = {source.describe()};
    return run;
}

} // namespace warpbench::map
