#include "core/align/result/summary.h"

#include <QJsonArray>

namespace warpbench::align {
namespace {

QJsonValue number(std::uint64_t value)
{
    return static_cast<qint64>(value);
}

std::uint64_t count(const QJsonValue& value)
{
    return static_cast<std::uint64_t>(std::max<qint64>(0, value.toInteger()));
}

QJsonObject genomeToJson(const GenomeSummary& genome)
{
    return {{"records", number(genome.records)},
            {"bases", number(genome.bases)},
            {"covered_bases", number(genome.coveredBases)}};
}

GenomeSummary genomeFromJson(const QJsonValue& json)
{
    return {count(json["records"]), count(json["bases"]), count(json["covered_bases"])};
}

QJsonObject oneToOneToJson(const OneToOneSummary& sums)
{
    const Tally& tally = sums.tally;
    return {{"alignments", number(sums.alignments)},
            {"identity", tally.columns() > 0 ? QJsonValue(tally.identity()) : QJsonValue()},
            {"identical_bases", number(tally.identical)},
            {"snps", number(sums.snps())},
            {"unknown_bases", number(sums.unknownBases)},
            {"insertions", number(tally.insertions)},
            {"inserted_bases", number(tally.inserted)},
            {"deletions", number(tally.deletions)},
            {"deleted_bases", number(tally.deleted)},
            {"inversions", number(sums.breakpoints.inversions)},
            {"relocations", number(sums.breakpoints.relocations)},
            {"translocations", number(sums.breakpoints.translocations)},
            {"long_insertions", number(sums.breakpoints.longInsertions)},
            {"long_deletions", number(sums.breakpoints.longDeletions)}};
}

OneToOneSummary oneToOneFromJson(const QJsonValue& json)
{
    const std::uint64_t unknown = count(json["unknown_bases"]);
    return {count(json["alignments"]),
            {count(json["identical_bases"]), count(json["snps"]) + unknown, count(json["inserted_bases"]),
             count(json["deleted_bases"]), count(json["insertions"]), count(json["deletions"])},
            unknown,
            {count(json["inversions"]), count(json["relocations"]), count(json["translocations"]),
             count(json["long_insertions"]), count(json["long_deletions"])}};
}

QJsonObject timingToJson(const Timing& timing)
{
    QJsonArray phases;
    for (const Phase& phase : timing.phases)
        phases << QJsonObject{{"name", phase.name},
                              {"start", phase.startSeconds},
                              {"end", phase.endSeconds},
                              {"busy", phase.busySeconds}};
    return {{"device", timing.isGpu ? "gpu" : "cpu"},
            {"device_name", timing.deviceName},
            {"seconds", timing.seconds},
            {"peak_gpu_bytes", number(timing.peakGpuBytes)},
            {"phases", phases}};
}

Timing timingFromJson(const QJsonValue& json)
{
    Timing timing{json["device"] == "gpu",
                  json["device_name"].toString(),
                  json["seconds"].toDouble(),
                  count(json["peak_gpu_bytes"]),
                  {}};
    for (const QJsonValue phase : json["phases"].toArray())
        timing.phases << Phase{phase["name"].toString(), phase["start"].toDouble(), phase["end"].toDouble(),
                               phase["busy"].toDouble()};
    return timing;
}

} // namespace

QJsonObject Summary::toJson() const
{
    QJsonArray bins;
    for (const LengthBin& bin : lengths)
        bins << QJsonObject{
            {"from", number(bin.from)}, {"below", number(bin.below)}, {"count", number(bin.count)}};
    QJsonArray timingList;
    for (const Timing& timing : timings)
        timingList << timingToJson(timing);
    QJsonObject json{{"matches", number(matches)},   {"reverse_matches", number(reverseMatches)},
                     {"longest", number(longest)},   {"reference", genomeToJson(reference)},
                     {"query", genomeToJson(query)}, {"lengths", bins},
                     {"timings", timingList}};
    if (isGapped)
        json["one_to_one"] = oneToOneToJson(oneToOne);
    if (otherStrandShare > 0)
        json["other_strand_share"] = otherStrandShare;
    if (QJsonArray counts; queryFileRecords.size() > 1) {
        std::ranges::transform(queryFileRecords, std::back_inserter(counts), number);
        json["query_file_records"] = counts;
    }
    return json;
}

Summary Summary::fromJson(const QJsonObject& json)
{
    Summary summary;
    summary.matches = count(json["matches"]);
    summary.reverseMatches = count(json["reverse_matches"]);
    summary.longest = count(json["longest"]);
    summary.reference = genomeFromJson(json["reference"]);
    summary.query = genomeFromJson(json["query"]);
    for (const QJsonValue bin : json["lengths"].toArray())
        summary.lengths.push_back({count(bin["from"]), count(bin["below"]), count(bin["count"])});
    for (const QJsonValue timing : json["timings"].toArray())
        summary.timings << timingFromJson(timing);
    summary.otherStrandShare = std::clamp(json["other_strand_share"].toDouble(), 0.0, 1.0);
    for (const QJsonValue records :
         json["query_file_records"].toArray(QJsonArray{number(summary.query.records)}))
        summary.queryFileRecords.push_back(count(records));
    summary.isGapped = json.contains("one_to_one");
    summary.oneToOne = oneToOneFromJson(json["one_to_one"]);
    return summary;
}

} // namespace warpbench::align
