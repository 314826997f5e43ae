#include "core/align/result/match_store.h"

#include "core/align/result/gapped_store.h"
#include "core/align/result/summary.h"
#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/units.h"
#include "core/project/block_codec.h"
#include "core/project/project.h"

#include <array>

namespace warpbench::align {

using namespace genome;

namespace {

constexpr std::size_t rowsPerBlock = 1 << 16;

/// The fields of a match, in the order of Match.
constexpr std::array matchSeries{"match.reference_record", "match.reference_start", "match.query_record",
                                 "match.query_start",      "match.length",          "match.is_reverse"};

template <typename T>
using PerSeries = std::array<T, matchSeries.size()>;

PerSeries<uint32_t> fieldsOf(const Match& match)
{
    return {match.referenceRecord, match.referenceStart, match.queryRecord,
            match.queryStart,      match.length,         match.isReverse};
}

void storeRecords(const QString& genome, const RecordTable& records, const JobContext& context)
{
    constexpr qsizetype maxNameBytes = 1 << 24;
    for (uint32_t record = 0; record < records.count();) {
        QByteArray names;
        std::vector<uint32_t> lengths;
        for (; record < records.count() && names.size() < maxNameBytes; ++record) {
            names.append(QByteArrayView(records.names[record])).append('\n');
            lengths.push_back(records.length(record));
        }
        context.keepBlock(genome + ".name", encodeBytes(names));
        context.keepBlock(genome + ".length", encodeColumn(lengths));
    }
}

RecordTable loadRecords(const Project& project, qint64 runId, const QString& genome)
{
    RecordTable records;
    records.starts = {1};
    for (const QByteArray& block : project.blocksToLoad(runId, genome + ".name")) {
        const QByteArray names = decodeBytes(block);
        for (qsizetype begin = 0, end = 0; (end = names.indexOf('\n', begin)) >= 0; begin = end + 1)
            records.names.append({names.begin() + begin, names.begin() + end});
    }
    for (const QByteArray& block : project.blocksToLoad(runId, genome + ".length")) {
        for (const uint32_t length : decodeColumn(block))
            records.starts.push_back(records.starts.back() + length + 1);
    }
    requireIntact(records.count() > 0 && records.starts.size() == records.names.size() + 1);
    return records;
}

bool liesWithin(const RecordTable& records, uint32_t record, uint32_t start, uint32_t length)
{
    return record < records.count() && uint64_t{start} + length <= records.length(record);
}

void decodeMatches(const PerSeries<QList<QByteArray>>& blocks, qsizetype index, const MatchSet& set,
                   std::span<Match> matches)
{
    PerSeries<std::vector<uint32_t>> columns;
    for (std::size_t series = 0; series < columns.size(); ++series) {
        columns[series] = decodeColumn(blocks[series][index]);
        requireIntact(columns[series].size() == matches.size());
    }
    for (std::size_t row = 0; row < matches.size(); ++row) {
        const Match match{columns[0][row],
                          columns[1][row],
                          columns[2][row],
                          columns[3][row],
                          columns[4][row] & 0x7fffffff,
                          columns[5][row] & 1};
        requireIntact(
            liesWithin(set.reference, match.referenceRecord, match.referenceStart, match.length) &&
            liesWithin(set.query, match.queryRecord, match.queryStart, set.hasAlignments ? 0 : match.length));
        matches[row] = match;
    }
}

} // namespace

void storeReferenceRecords(const RecordTable& records, const JobContext& context)
{
    storeRecords("reference", records, context);
}

void storeQueryRecords(const RecordTable& records, const JobContext& context)
{
    storeRecords("query", records, context);
}

void storeMatches(std::span<const Match> matches, const JobContext& context)
{
    std::vector<PerSeries<QByteArray>> blocks(divideRoundingUp(matches.size(), rowsPerBlock));
    parallelChunks(matches.size(), rowsPerBlock, context.stop, [&](std::size_t begin, std::size_t end) {
        std::vector<uint32_t> column(end - begin);
        for (std::size_t series = 0; series < matchSeries.size(); ++series) {
            for (std::size_t row = begin; row < end; ++row)
                column[row - begin] = fieldsOf(matches[row])[series];
            blocks[begin / rowsPerBlock][series] = encodeColumn(column);
        }
    });
    for (const PerSeries<QByteArray>& block : blocks) {
        for (std::size_t series = 0; series < matchSeries.size(); ++series)
            context.keepBlock(matchSeries[series], block[series]);
    }
}

MatchSet loadMatchSet(const Project& project, const Run& run, const std::stop_token& stop)
{
    if (const uint64_t count = Summary::fromJson(run.result).matches; count > maxViewableMatches)
        throw InputError(QString("This run has %1 matches, and a plot can show %2.")
                             .arg(formatCount(count), formatCount(maxViewableMatches)),
                         "Raise the minimum match length (-l), or keep only unique matches.");
    return loadWholeMatchSet(project, run, stop);
}

MatchSet loadWholeMatchSet(const Project& project, const Run& run, const std::stop_token& stop)
{
    const Summary summary = Summary::fromJson(run.result);
    const uint64_t count = summary.matches;
    MatchSet set;
    set.reference = loadRecords(project, run.id, "reference");
    set.query = loadRecords(project, run.id, "query");
    for (uint32_t start = 0; const uint64_t records : summary.queryFileRecords)
        set.query.genomeStarts.push_back(start += static_cast<uint32_t>(records));
    set.query.genomeStarts.pop_back();
    set.hasAlignments = summary.hasAlignments();
    set.hasIdentities = set.hasAlignments && summary.kept != Kept::Places;
    set.hasEdits = summary.oneToOne || summary.kept == Kept::Edits;
    set.hasQualities = summary.kept != Kept::Nothing;
    set.hasBothStrands = run.request.settings["strands"].toString("both") == "both";
    PerSeries<QList<QByteArray>> blocks;
    for (std::size_t series = 0; series < blocks.size(); ++series) {
        blocks[series] = project.blocks(run.id, matchSeries[series]);
        requireIntact(blocks[series].size() == blocks.front().size());
    }
    std::vector<std::size_t> bounds{0};
    for (const QByteArray& block : blocks.front())
        bounds.push_back(bounds.back() + columnSize(block));
    requireIntact(bounds.back() == count);

    set.matches.resize(count);
    parallelChunks(bounds.size() - 1, 1, stop, [&](std::size_t begin, std::size_t end) {
        decodeMatches(blocks, static_cast<qsizetype>(begin), set,
                      std::span(set.matches).subspan(bounds[begin], bounds[end] - bounds[begin]));
    });
    if (set.hasAlignments)
        loadAlignments(project, run.id, set, stop);
    return set;
}

} // namespace warpbench::align
