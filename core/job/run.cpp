#include "core/job/run.h"

namespace warpbench {

QJsonObject Run::toJson() const
{
    return encodeFields(*this);
}

Run Run::fromJson(const QJsonObject& json)
{
    return decode<Run>(json);
}

} // namespace warpbench
