#include "core/align/result/summary.h"

#include "core/project/block_codec.h"

namespace warpbench::align {

namespace {

QStringList keptNames()
{
    return {"", "places", "counts", "edits"};
}

} // namespace

QJsonObject Summary::toJson() const
{
    QJsonObject json = encodeFields(*this);
    if (queryFileRecords.size() > 1)
        json["query_file_records"] = encode(queryFileRecords);
    if (kept != Kept::Nothing)
        json["kept"] = keptNames().at(static_cast<int>(kept));
    if (oneToOne) {
        QJsonObject sums = encodeFields(*oneToOne);
        sums["identity"] =
            oneToOne->counts.columns() > 0 ? QJsonValue(oneToOne->counts.identity()) : QJsonValue();
        sums["snps"] = encode(oneToOne->snps());
        json["one_to_one"] = sums;
    }
    return json;
}

Summary Summary::fromJson(const QJsonObject& json)
{
    auto summary = decode<Summary>(json);
    const qsizetype kept = keptNames().indexOf(json["kept"].toString());
    requireIntact(kept >= 0);
    summary.kept = static_cast<Kept>(kept);
    summary.otherStrandShare = std::clamp(summary.otherStrandShare, 0.0, 1.0);
    summary.queryFileRecords = decode<std::vector<std::uint64_t>>(json["query_file_records"]);
    if (summary.queryFileRecords.empty())
        summary.queryFileRecords = {summary.query.records};
    if (const QJsonValue stored = json["one_to_one"]; !stored.isUndefined()) {
        OneToOneSummary& sums = summary.oneToOne.emplace(decode<OneToOneSummary>(stored));
        sums.counts.mismatched = decode<std::uint64_t>(stored["snps"]) + sums.unknownBases;
    }
    return summary;
}

} // namespace warpbench::align
