#include "core/job/run.h"

#include "core/base/secrets.h"

namespace warpbench {
namespace {

Run maskedFor(SecretMasker::Purpose purpose, const Run& run, const QJsonObject& given)
{
    const QJsonArray parts{run.toJson(), run.bulk};
    const QJsonValue done = SecretMasker(purpose, QJsonArray{given, parts})(QJsonValue(parts));
    Run result = Run::fromJson(done[0].toObject());
    result.bulk = done[1].toObject();
    return result;
}

} // namespace

QJsonObject Run::toJson() const
{
    return encodeFields(*this);
}

Run Run::fromJson(const QJsonObject& json)
{
    return decode<Run>(json);
}

Run masked(const Run& run)
{
    return maskedFor(SecretMasker::Purpose::Sharing, run, {});
}

Run maskedForSaving(const Run& run, const QJsonObject& given)
{
    return maskedFor(SecretMasker::Purpose::Saving, run, given);
}

} // namespace warpbench
