#include "core/genome/call/alignment_set.h"

#include "core/base/parallel.h"
#include "core/genome/sequence/alphabet.h"

namespace warpbench::genome {

Gaps Gaps::in(const RecordTable& records, std::span<const char> letters)
{
    constexpr std::size_t chunkSize = 1 << 20; // A run that crosses a chunk's end becomes two.
    std::vector<std::vector<RecordRange>> chunks(divideRoundingUp(letters.size(), chunkSize));
    parallelChunks(letters.size(), chunkSize, {}, [&](std::size_t position, std::size_t end) {
        const std::string_view text(letters.data(), end);
        std::size_t upper = text.find('N', position);
        std::size_t lower = text.find('n', position);
        for (std::vector<RecordRange>& runs = chunks[position / chunkSize];
             (position = std::min(upper, lower)) < end;) {
            const std::size_t begin = position;
            while (position < end && toUpper(letters[position]) == 'N')
                ++position;
            const uint32_t record = records.recordAt(begin);
            runs.push_back({record, records.offsetIn(record, begin), records.offsetIn(record, position)});
            upper = upper < position ? text.find('N', position) : upper;
            lower = lower < position ? text.find('n', position) : lower;
        }
    });
    Gaps gaps;
    for (const std::vector<RecordRange>& runs : chunks)
        gaps.runs.insert(gaps.runs.end(), runs.begin(), runs.end());
    return gaps;
}

bool Gaps::areNear(const RecordRange& range) const
{
    constexpr uint64_t margin = 10; // An indel can slide this far along bases that match by chance.
    const auto next = std::ranges::partition_point(runs, [&](const RecordRange& run) {
        return std::pair(run.record, run.end + margin) < std::pair(range.record, uint64_t{range.begin});
    });
    return next != runs.end() && next->record == range.record && next->begin <= range.end + margin;
}

void AlignmentSet::append(const RecordTable& queries, std::vector<Alignment> more, const Gaps& gaps)
{
    const uint32_t first = query.count();
    for (const uint32_t start : std::span(queries.genomeStarts).subspan(query.genomeStarts.size()))
        query.genomeStarts.push_back(first + start);
    for (uint32_t record = 0; record < queries.count(); ++record)
        query.append({}, queries.length(record));
    for (Alignment& alignment : more)
        alignments.emplace_back(std::move(alignment)).query.record += first;
    for (const RecordRange& run : gaps.runs)
        queryGaps.runs.emplace_back(run).record += first;
}

} // namespace warpbench::genome
