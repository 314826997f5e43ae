// SAM, version 1.6.

#include "core/base/error.h"
#include "core/base/version.h"
#include "core/genome/formats/gapped_format.h"

#include <map>
#include <numeric>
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

/// The parts of a query that its primary and supplementary alignments have taken.
class TakenParts {
public:
    /// Takes `range`, unless half of it is already taken.
    bool take(const RecordRange& range)
    {
        uint64_t shared = 0;
        for (auto part = m_begins.upper_bound(range.begin);
             part != m_begins.end() && part->second < range.end; ++part)
            shared += std::min(range.end, part->first) - std::max(range.begin, part->second);
        return 2 * shared < range.length() && m_begins.emplace(range.end, range.begin).second;
    }

private:
    std::map<uint32_t, uint32_t> m_begins; ///< By end.
};

void appendClip(TextBuffer& out, uint32_t length, char letter)
{
    for (; length > 0; length -= smaller(length, Edit::maxLength))
        out << smaller(length, Edit::maxLength) << letter;
}

/// Keeps to the letters that the format allows.
void appendSequence(TextBuffer& out, std::string_view typed, bool isReverse)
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
        translate(typed.rbegin(), tables[1], letters);
    else
        translate(typed.begin(), tables[0], letters);
    if (typed.empty())
        out << '*';
}

class SamFormat : public GappedFormat {
public:
    explicit SamFormat(const RecordTable& reference) : m_reference(reference)
    {
        std::unordered_set<std::string_view> seen;
        for (uint32_t record = 0; record < reference.count(); ++record) {
            const std::string_view name = reference.names[record];
            if (name.empty() || name.starts_with('*') || name.starts_with('='))
                refuseName("reference", name, "a name must not be empty, nor start with * or =");
            if (!seen.insert(name).second)
                refuseName("reference", name, "another has the same name");
        }
    }

    void appendHeader(TextBuffer& out) const override
    {
        out << "@HD\tVN:1.6\tSO:unsorted\tGO:query\n";
        for (uint32_t record = 0; record < m_reference.count(); ++record) {
            if (m_reference.length(record) > 0)
                out << "@SQ\tSN:" << m_reference.names[record] << "\tLN:" << m_reference.length(record)
                    << '\n';
        }
        out << "@PG\tID:warpbench\tPN:warpbench\tVN:" << programVersion() << '\n';
    }

    /// The best alignment is the primary one. Others are supplementary if they place a further part of the
    /// query, and else secondary.
    void appendRecord(TextBuffer& out, const AlignedRecord& aligned) const override
    {
        constexpr std::size_t maxNameBytes = 254;
        const std::string_view name = columnName(aligned.batch.records().names[aligned.record]);
        if (name.size() > maxNameBytes || name.starts_with('@'))
            refuseName("query", name, "a name must not be longer than 254 bytes, nor start with @");
        if (aligned.alignments.empty()) {
            out << name << '\t' << flag::unmapped << "\t*\t0\t0\t*\t*\t0\t0\t";
            appendSequence(out, aligned.batch.lettersOf(aligned.record), false);
            out << "\t*\n";
        }

        std::vector<std::size_t> order(aligned.alignments.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {}, [&](std::size_t index) {
            return std::pair(-aligned.alignments[index].counts.score(Scores()), index);
        });
        TakenParts taken;
        for (const std::size_t index : order) {
            const uint32_t role =
                taken.take(aligned.alignments[index].query) ? flag::supplementary : flag::secondary;
            out << name << '\t';
            appendAlignment(out, aligned, index, index == order.front() ? 0 : role);
        }
    }

private:
    /// Only the primary alignment holds the whole query.
    void appendAlignment(TextBuffer& out, const AlignedRecord& aligned, std::size_t index,
                         uint32_t role) const
    {
        const auto& [reference, query, isReverse, isOneToOne, counts, edits, differing] =
            aligned.alignments[index];
        const std::string_view letters = aligned.batch.lettersOf(aligned.record);
        const uint32_t after = static_cast<uint32_t>(letters.size()) - query.end;
        const char clip = role == 0 ? 'S' : 'H';

        out << (role | (isReverse ? flag::reverse : 0)) << '\t' << m_reference.names[reference.record] << '\t'
            << reference.begin + 1 << "\t255\t";
        appendClip(out, isReverse ? after : query.begin, clip);
        appendCigar(out, edits);
        appendClip(out, isReverse ? query.begin : after, clip);
        out << "\t*\t0\t0\t";
        appendSequence(out, role == 0 ? letters : letters.substr(query.begin, query.length()), isReverse);
        out << "\t*\tNM:i:" << counts.errors() << '\n';
    }

    const RecordTable& m_reference;
};

} // namespace

std::unique_ptr<GappedFormat> makeSamFormat(const RecordTable& reference)
{
    return std::make_unique<SamFormat>(reference);
}

} // namespace warpbench::genome
