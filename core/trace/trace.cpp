#include "core/trace/trace.h"

#include <algorithm>

namespace warpbench::trace {

std::size_t Trace::rowOf(EventIndex event) const
{
    return static_cast<std::size_t>(std::ranges::upper_bound(rows, event, {}, &Row::end) - rows.begin());
}

std::span<const Event> Trace::eventsIn(const Row& row, Span span) const
{
    const std::span<const Event> all(events.data() + row.begin, row.end - row.begin);
    auto first = std::ranges::lower_bound(all, span.beginNs, {}, &Event::startNs);
    if (first != all.begin() && std::prev(first)->endNs() >= span.beginNs)
        --first;
    return {first, std::ranges::upper_bound(first, all.end(), span.endNs, {}, &Event::startNs)};
}

} // namespace warpbench::trace
