#include "core/trace/exchange/event_limit.h"

#include "core/base/error.h"
#include "core/base/units.h"

namespace warpbench::trace {

void EventLimit::require(std::uint64_t count, double share) const
{
    if (count > most / 8 && static_cast<double>(count) > static_cast<double>(most) * share)
        throw Error(ErrorCode::BadInput,
                    QString("%1 is too large: the limit is %2 events.").arg(fileName, formatCount(most)),
                    "Record a shorter part of the program.");
}

} // namespace warpbench::trace
