#include "core/genome/call/flanks.h"

#include "core/genome/call/one_to_one.h"

#include <algorithm>

namespace warpbench::genome {
namespace {

constexpr std::int64_t longestFlank = 12;

/// The bases that lie between two neighbours along a query, in whichever sequence has fewer.
std::int64_t gapBetween(const Alignment& last, const Alignment& next)
{
    if (last.query.record != next.query.record)
        return longestFlank + 1;
    const std::int64_t inQuery = std::int64_t{next.query.begin} - last.query.end;
    const std::int64_t inReference = std::int64_t{(last.isReverse ? last : next).reference.begin} -
                                     (last.isReverse ? next : last).reference.end;
    const bool followsOn =
        last.reference.record == next.reference.record && last.isReverse == next.isReverse && inReference > 0;
    return followsOn ? std::min(inQuery, inReference) : inQuery;
}

/// What lies beyond one end of an alignment.
class Flank {
public:
    Flank(Alignment& alignment, bool isAfterQuery, const Reference& reference, const QueryBatch& batch)
        : m_alignment(alignment),
          m_isAfterQuery(isAfterQuery),
          m_isAfterReference(isAfterQuery != alignment.isReverse),
          m_reference(reference.lettersOf(alignment.reference.record)),
          m_query(batch.lettersOf(alignment.query.record))
    {
    }

    /// Aligns it up to a neighbour `gap` bases away, or to a record's end, if most of it matches.
    void close(std::int64_t gap)
    {
        const std::int64_t room = std::min(roomIn(m_reference, m_alignment.reference, m_isAfterReference),
                                           roomIn(m_query, m_alignment.query, m_isAfterQuery));
        const std::int64_t needed = std::min(gap, room);
        if (needed <= 0 || needed > longestFlank)
            return;
        // The neighbour may have taken the match that follows the SNP.
        auto length = static_cast<uint32_t>(needed);
        length += !matchesAt(length - 1) && needed < room ? 1 : 0;
        uint32_t matches = 0;
        for (uint32_t offset = 0; offset < length; ++offset)
            matches += matchesAt(offset) ? 1 : 0;
        if (matchesAt(length - 1) && 2 * (length - matches) <= matches + 1)
            extend(length);
    }

private:
    static uint32_t roomIn(std::string_view record, const RecordRange& range, bool isAfter)
    {
        return isAfter ? static_cast<uint32_t>(record.size()) - range.end : range.begin;
    }

    bool matchesAt(uint32_t offset) const
    {
        const auto letterOf = [&](std::string_view record, const RecordRange& range, bool isAfter) {
            return toUpper(record[isAfter ? range.end + offset : range.begin - 1 - offset]);
        };
        const char letter = letterOf(m_query, m_alignment.query, m_isAfterQuery);
        return letter != 'N' && letterOf(m_reference, m_alignment.reference, m_isAfterReference) ==
                                    toUpper(m_alignment.isReverse ? complement(letter) : letter);
    }

    void extend(uint32_t length)
    {
        std::vector<Edit>& edits = m_alignment.edits;
        if (!m_isAfterReference)
            std::ranges::reverse(edits);
        for (uint32_t offset = 0; offset < length; ++offset)
            appendEdit(edits, matchesAt(offset) ? EditKind::Match : EditKind::Mismatch, 1);
        if (!m_isAfterReference)
            std::ranges::reverse(edits);
        m_alignment.counts = EditCounts::of(edits);
        const auto widen = [&](RecordRange& range, bool isAfter) {
            isAfter ? range.end += length : range.begin -= length;
        };
        widen(m_alignment.reference, m_isAfterReference);
        widen(m_alignment.query, m_isAfterQuery);
    }

    Alignment& m_alignment;
    bool m_isAfterQuery;
    bool m_isAfterReference;
    std::string_view m_reference;
    std::string_view m_query;
};

} // namespace

void extendOverFlanks(std::span<Alignment> alignments, const Reference& reference, const QueryBatch& batch)
{
    const std::vector<Alignment*> cover = queryCoverOf(alignments);
    for (std::size_t index = 0; index < cover.size(); ++index) {
        Alignment& alignment = *cover[index];
        Flank(alignment, false, reference, batch)
            .close(index > 0 ? gapBetween(*cover[index - 1], alignment) : longestFlank + 1);
        Flank(alignment, true, reference, batch)
            .close(index + 1 < cover.size() ? gapBetween(alignment, *cover[index + 1]) : longestFlank + 1);
    }
}

} // namespace warpbench::genome
