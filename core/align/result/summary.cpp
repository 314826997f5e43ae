#include "core/align/result/summary.h"

namespace warpbench::align {

using namespace genome;

QJsonObject Summary::toJson() const
{
    QJsonObject json = encodeFields(*this);
    if (queryFileRecords.size() > 1)
        json["query_file_records"] = encode(queryFileRecords);
    if (isGapped) {
        QJsonObject sums = encodeFields(oneToOne);
        sums["identity"] =
            oneToOne.counts.columns() > 0 ? QJsonValue(oneToOne.counts.identity()) : QJsonValue();
        sums["snps"] = encode(oneToOne.snps());
        json["one_to_one"] = sums;
    }
    return json;
}

Summary Summary::fromJson(const QJsonObject& json)
{
    auto summary = decode<Summary>(json);
    summary.otherStrandShare = std::clamp(summary.otherStrandShare, 0.0, 1.0);
    summary.queryFileRecords = decode<std::vector<std::uint64_t>>(json["query_file_records"]);
    if (summary.queryFileRecords.empty())
        summary.queryFileRecords = {summary.query.records};
    const QJsonValue sums = json["one_to_one"];
    summary.isGapped = !sums.isUndefined();
    summary.oneToOne = decode<OneToOneSummary>(sums);
    summary.oneToOne.counts.mismatched = decode<std::uint64_t>(sums["snps"]) + summary.oneToOne.unknownBases;
    return summary;
}

} // namespace warpbench::align
