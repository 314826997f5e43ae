// SAM, version 1.6.

#include "core/base/error.h"
#include "core/base/version.h"
#include "core/genome/formats/gapped_format.h"
#include "core/genome/sequence/read_tags.h"

#include <unordered_set>

namespace warpbench::genome {
namespace {

namespace flag {
constexpr uint32_t unmapped = 0x4;
constexpr uint32_t reverse = 0x10;
constexpr uint32_t secondary = 0x100;
constexpr uint32_t supplementary = 0x800;
} // namespace flag

[[noreturn]] void refuseName(const char* genome, std::string_view name, const char* cause)
{
    throw InputError(QString("SAM cannot name the %1 record '%2': %3.")
                         .arg(genome, QString::fromUtf8(QByteArrayView(name)).left(60), cause),
                     "Rename the record, or write PAF.");
}

/// Before and after it, along the reference.
std::pair<uint32_t, uint32_t> clipsOf(const Alignment& alignment, const AlignedRecord& aligned)
{
    const uint32_t after = aligned.batch.records().length(aligned.record) - alignment.query.end;
    return alignment.isReverse ? std::pair(after, alignment.query.begin)
                               : std::pair(alignment.query.begin, after);
}

void appendOperation(TextBuffer& out, uint32_t length, char letter)
{
    for (; length > 0; length -= smaller(length, Edit::maxLength))
        out << smaller(length, Edit::maxLength) << letter;
}

/// Keeps to the letters that the format allows.
void appendLetters(TextBuffer& out, std::string_view typed, bool isReverse)
{
    static const std::array<CodeTable, 2> tables = [] {
        std::array<CodeTable, 2> both{};
        for (std::size_t byte = 0; byte < both[0].size(); ++byte) {
            const char opposite = complement(static_cast<char>(byte));
            both[0][byte] = static_cast<std::uint8_t>(toUpper(complement(opposite)));
            both[1][byte] = static_cast<std::uint8_t>(toUpper(opposite));
        }
        return both;
    }();
    const std::span letters(reinterpret_cast<std::uint8_t*>(out.extend(typed.size())), typed.size());
    if (isReverse)
        translateBackwards(typed.data() + typed.size(), tables[1], letters);
    else
        translate(std::to_address(typed.begin()), tables[0], letters);
    if (typed.empty())
        out << '*';
}

/// Its two columns, for a part of the record.
void appendSequence(TextBuffer& out, const AlignedRecord& aligned, uint32_t begin, uint32_t length,
                    bool isReverse)
{
    appendLetters(out, aligned.batch.lettersOf(aligned.record).substr(begin, length), isReverse);
    const std::string_view all = aligned.batch.qualitiesOf(aligned.record);
    const std::string_view qualities = all.empty() ? "*" : all.substr(begin, length);
    char* written = (out << '\t').extend(qualities.size());
    std::ranges::transform(qualities, written, [](char quality) { return std::clamp(quality, '!', '~'); });
    if (isReverse)
        std::reverse(written, written + qualities.size());
}

template <typename Number>
void appendNumbers(TextBuffer& out, std::string_view bytes, std::string_view separator)
{
    constexpr std::size_t mostBytes = 32;
    for (std::size_t at = 0; at < bytes.size(); at += sizeof(Number)) {
        const auto number = qFromLittleEndian<Number>(&bytes[at]);
        (out << separator).append(mostBytes, [=](char* first) {
            return std::to_chars(first, first + mostBytes, number).ptr;
        });
    }
}

void appendTag(TextBuffer& out, std::string_view tag)
{
    constexpr std::string_view numberTypes = "cCsSiIfd";
    constexpr std::array writers{&appendNumbers<qint8>,   &appendNumbers<quint8>, &appendNumbers<qint16>,
                                 &appendNumbers<quint16>, &appendNumbers<qint32>, &appendNumbers<quint32>,
                                 &appendNumbers<float>,   &appendNumbers<double>};
    const char type = tag[2];
    out << '\t' << tag.substr(0, 2) << ':';
    if (type == 'B')
        writers.at(numberTypes.find(tag[3]))(out << "B:" << tag[3], tag.substr(8), ",");
    else if (const std::size_t index = numberTypes.find(type); index != std::string_view::npos)
        writers.at(index)(out << (type == 'f' || type == 'd' ? 'f' : 'i'), tag.substr(3), ":");
    else
        out << type << ':' << (type == 'A' ? tag.substr(3) : textOfTag(tag));
}

/// Tags that follow the read base by base would be wrong in a record that holds only a part of it.
void appendOwnTags(TextBuffer& out, const AlignedRecord& aligned, bool isWhole, bool isReverse)
{
    constexpr std::string_view signalTags =
        "mvB fiB fpB riB rpB ipB pwB saB smB sxB"; // Nanopore's and PacBio's.
    std::string_view tags = aligned.batch.tagsOf(aligned.record);
    for (std::string_view tag = takeTag(tags); !tag.empty(); tag = takeTag(tags)) {
        const bool hasStrand = isTagAmong(tag, strandTags);
        if (isWhole || !(hasStrand || isTagAmong(tag, modificationTags) || isTagAmong(tag, signalTags)))
            appendTag(out, hasStrand && isReverse ? forOtherStrand(tag) : tag);
    }
}

class SamFormat : public GappedFormat {
public:
    SamFormat(const RecordTable& reference, SamOptions options)
        : m_reference(reference), m_options(std::move(options))
    {
        if (const std::size_t id = m_options.readGroup.find("\tID:"); id != std::string::npos)
            m_readGroupTag = "\tRG:Z:" + m_options.readGroup.substr(
                                             id + 4, m_options.readGroup.find('\t', id + 1) - id - 4);
        std::unordered_set<std::string_view> seen;
        for (uint32_t record = 0; record < reference.count(); ++record) {
            const std::string_view name = reference.names[record];
            if (name.empty() || name.starts_with('*') || name.starts_with('='))
                refuseName("reference", name, "a name must not be empty, nor start with * or =");
            if (reference.length(record) > 0x7fffffff)
                refuseName("reference", name, "it is longer than 2,147,483,647 bases");
            if (!seen.insert(name).second)
                refuseName("reference", name, "another has the same name");
        }
    }

    void appendHeader(TextBuffer& out) const override
    {
        out << "@HD\tVN:1.6\tSO:unsorted\tGO:query\n@PG\tID:warpbench\tPN:warpbench\tVN:" << programVersion()
            << (m_options.command.empty() ? "" : "\tCL:") << m_options.command << '\n';
        for (uint32_t record = 0; record < m_reference.count(); ++record) {
            if (m_reference.length(record) > 0)
                out << "@SQ\tSN:" << m_reference.names[record] << "\tLN:" << m_reference.length(record)
                    << '\n';
        }
        if (!m_options.readGroup.empty())
            out << m_options.readGroup << '\n';
    }

    /// The best alignment is the primary one. Those that place further parts of the query are supplementary.
    void appendRecord(std::vector<TextBuffer>& texts, const AlignedRecord& aligned) const override
    {
        constexpr std::size_t maxNameBytes = 254;
        const std::string_view name = columnName(aligned.batch.records().names[aligned.record]);
        if (name.size() > maxNameBytes || name.starts_with('@'))
            refuseName("query", name, "a name must not be longer than 254 bytes, nor start with @");
        if (aligned.alignments.empty()) {
            TextBuffer& out = texts.back();
            out << name << '\t' << flag::unmapped << "\t*\t0\t0\t*\t*\t0\t0\t";
            appendSequence(out, aligned, 0, aligned.batch.records().length(aligned.record), false);
            appendOwnTags(out, aligned, true, false);
            out << m_readGroupTag << '\n';
        }

        std::vector<const Alignment*> ranked;
        for (const Alignment& alignment : aligned.alignments)
            ranked.push_back(&alignment);
        std::ranges::sort(ranked, {}, &Alignment::rank);
        std::vector<const Alignment*> parts;
        std::ranges::copy_if(ranked, std::back_inserter(parts),
                             [](const Alignment* one) { return one->role != Alignment::Role::Secondary; });
        appendRows(texts, aligned.alignments, [&](TextBuffer& out, std::size_t row) {
            const Alignment* alignment = ranked[row];
            const bool isSecondary = alignment->role == Alignment::Role::Secondary;
            const uint32_t role = isSecondary ? flag::secondary : flag::supplementary;
            appendAlignment(out << name << '\t', aligned, *alignment, alignment == ranked.front() ? 0 : role);
            // If each of a chromosome's thousands of parts named all the others, that would be most of the
            // file.
            constexpr std::size_t mostNamed = 100;
            if (!isSecondary && parts.size() > 1)
                appendOtherParts(out, aligned, *alignment,
                                 std::span(parts).first(alignment == ranked.front()
                                                            ? parts.size()
                                                            : std::min(parts.size(), mostNamed)));
            out << m_readGroupTag << '\n';
        });
    }

private:
    void appendAlignment(TextBuffer& out, const AlignedRecord& aligned, const Alignment& alignment,
                         uint32_t role) const
    {
        const bool isWhole = role == 0 || (role == flag::supplementary && m_options.clipsSoftly);
        const auto [before, after] = clipsOf(alignment, aligned);
        out << (role | (alignment.isReverse ? flag::reverse : 0)) << '\t'
            << m_reference.names[alignment.reference.record] << '\t' << alignment.reference.begin + 1 << '\t'
            << uint32_t{alignment.quality} << '\t';
        appendOperation(out, before, isWhole ? 'S' : 'H');
        appendCigar(out, alignment.edits);
        appendOperation(out, after, isWhole ? 'S' : 'H');
        appendSequence(out << "\t*\t0\t0\t", aligned, isWhole ? 0 : alignment.query.begin,
                       alignment.query.length() + (isWhole ? before + after : 0), alignment.isReverse);
        appendTags(out << "\tNM:i:" << alignment.counts.errors(), alignment);
        appendOwnTags(out, aligned, isWhole || before + after == 0, alignment.isReverse);
    }

    /// With CIGARs as short as minimap2's, which say only what each covers.
    void appendOtherParts(TextBuffer& out, const AlignedRecord& aligned, const Alignment& own,
                          std::span<const Alignment* const> parts) const
    {
        out << "\tSA:Z:";
        for (const Alignment* part : parts) {
            if (part == &own)
                continue;
            out << m_reference.names[part->reference.record] << ',' << part->reference.begin + 1 << ','
                << (part->isReverse ? '-' : '+') << ',';
            const auto [before, after] = clipsOf(*part, aligned);
            const uint32_t shared = std::min(part->query.length(), part->reference.length());
            appendOperation(out, before, 'S');
            appendOperation(out, shared, 'M');
            appendOperation(out, part->query.length() - shared, 'I');
            appendOperation(out, part->reference.length() - shared, 'D');
            appendOperation(out, after, 'S');
            out << ',' << uint32_t{part->quality} << ',' << part->counts.errors() << ';';
        }
    }

    const RecordTable& m_reference;
    SamOptions m_options;
    std::string m_readGroupTag;
};

} // namespace

std::unique_ptr<GappedFormat> makeSamFormat(const RecordTable& reference, SamOptions options)
{
    return std::make_unique<SamFormat>(reference, std::move(options));
}

} // namespace warpbench::genome
