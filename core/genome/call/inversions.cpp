#include "core/genome/call/inversions.h"

#include "core/base/parallel.h"
#include "core/genome/call/segments.h"

namespace warpbench::genome {
namespace {

constexpr uint32_t shortestInversion = 20;
constexpr uint32_t longestInversion = 10'000; ///< A longer one has seeds enough for an alignment of its own.

/// Chance matches have eaten this far into an inversion, at most.
constexpr uint32_t margin = 40;

/// What two neighbouring segments leave out of a record, with a margin.
RecordRange stretchBetween(const RecordRange& one, const RecordRange& other)
{
    const auto& [left, right] =
        std::minmax(one, other, [](const auto& a, const auto& b) { return a.begin < b.begin; });
    return {left.record, left.end - std::min(margin, left.length() / 2),
            right.begin + std::min(margin, right.length() / 2)};
}

class Splitter {
public:
    Splitter(const Alignment& whole, const Reference& reference, const QueryBatch& batch)
        : m_whole(whole),
          m_reference(reference.lettersOf(whole.reference.record)),
          m_query(batch.lettersOf(whole.query.record))
    {
    }

    /// None if it has no inversion.
    std::vector<Alignment> split() const
    {
        const std::vector<Segment> segments = soundSegments(m_whole, 0, {shortestInversion / 2, false});
        std::vector<Alignment> parts;
        std::size_t first = 0;
        for (std::size_t next = 1; next < segments.size(); ++next) {
            if (const std::optional<Alignment> inversion =
                    inversionBetween(segments[next - 1], segments[next])) {
                parts.push_back(partOf(segments[std::exchange(first, next)], segments[next - 1]));
                parts.push_back(*inversion);
            }
        }
        if (first > 0)
            parts.push_back(partOf(segments[first], segments.back()));
        return parts;
    }

private:
    Alignment emptyPart() const
    {
        Alignment part;
        part.isReverse = m_whole.isReverse;
        part.isOneToOne = m_whole.isOneToOne;
        part.role = m_whole.role;
        part.quality = m_whole.quality;
        return part;
    }

    Alignment partOf(Segment first, const Segment& last) const
    {
        Alignment part = emptyPart();
        first.endColumn = last.endColumn;
        first.forEachEdit(m_whole, [&](Edit edit, const AlignmentCursor&) { part.edits.push_back(edit); });
        part.counts = EditCounts::of(part.edits);
        part.reference = {first.reference.record, first.reference.begin, last.reference.end};
        part.query = {first.query.record, std::min(first.query.begin, last.query.begin),
                      std::max(first.query.end, last.query.end)};
        return part;
    }

    /// The best match without gaps on the other strand, if that fills most of the room.
    std::optional<Alignment> inversionBetween(const Segment& last, const Segment& next) const
    {
        const RecordRange reference = stretchBetween(last.reference, next.reference);
        const RecordRange query = stretchBetween(last.query, next.query);
        const uint32_t room = next.reference.begin - last.reference.end;
        if (std::max(reference.length(), query.length()) > longestInversion)
            return std::nullopt;
        const std::string own = orientedLetters(m_query, query, !m_whole.isReverse);
        const std::string other = orientedLetters(m_reference, reference, false);

        const int middle = static_cast<int>(std::ssize(other) - std::ssize(own)) / 2;
        UngappedRun best;
        for (int diagonal = middle - int{margin}; diagonal <= middle + int{margin}; ++diagonal)
            best = std::max(best, bestRunOn(diagonal, other, own),
                            [](const UngappedRun& a, const UngappedRun& b) { return a.score < b.score; });
        if (best.score < int{shortestInversion} || 4 * best.length < 3 * room)
            return std::nullopt;

        Alignment inversion = emptyPart();
        inversion.isReverse = !m_whole.isReverse;
        inversion.role = Alignment::Role::Inversion;
        inversion.reference = {reference.record, reference.begin + best.reference,
                               reference.begin + best.reference + best.length};
        const uint32_t begin =
            inversion.isReverse ? query.end - best.query - best.length : query.begin + best.query;
        inversion.query = {query.record, begin, begin + best.length};
        for (uint32_t offset = 0; offset < best.length; ++offset)
            appendEdit(inversion.edits,
                       areSame(other[best.reference + offset], own[best.query + offset]) ? EditKind::Match
                                                                                         : EditKind::Mismatch,
                       1);
        inversion.counts = EditCounts::of(inversion.edits);
        return inversion;
    }

    struct UngappedRun {
        uint32_t reference = 0;
        uint32_t query = 0;
        uint32_t length = 0;
        int score = 0;
    };

    static bool areSame(char one, char other) { return one == other && one != 'N'; }

    static UngappedRun bestRunOn(int diagonal, std::string_view reference, std::string_view query)
    {
        UngappedRun best;
        UngappedRun run{static_cast<uint32_t>(std::max(diagonal, 0)),
                        static_cast<uint32_t>(std::max(-diagonal, 0))};
        while (run.reference + run.length < reference.size() && run.query + run.length < query.size()) {
            run.score +=
                areSame(reference[run.reference + run.length], query[run.query + run.length]) ? 1 : -3;
            ++run.length;
            if (run.score <= 0)
                run = {run.reference + run.length, run.query + run.length};
            best = run.score > best.score ? run : best;
        }
        return best;
    }

    const Alignment& m_whole;
    std::string_view m_reference;
    std::string_view m_query;
};

} // namespace

void splitAtInversions(std::vector<Alignment>& alignments, const Reference& reference,
                       const QueryBatch& batch)
{
    std::vector<std::vector<Alignment>> parts(alignments.size());
    parallelEach(alignments.size(), {}, [&](std::size_t index) {
        if (alignments[index].isOneToOne)
            parts[index] = Splitter(alignments[index], reference, batch).split();
    });
    for (std::size_t index = 0; Alignment & whole : std::exchange(alignments, {})) {
        if (parts[index].empty())
            alignments.push_back(std::move(whole));
        std::ranges::move(parts[index++], std::back_inserter(alignments));
    }
}

} // namespace warpbench::genome
