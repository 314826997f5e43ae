#pragma once

#include <algorithm>
#include <cstdint>
#include <map>

namespace warpbench::identity {

struct Interval {
    std::uint32_t begin;
    std::uint32_t end;

    std::uint32_t length() const { return end - begin; }
};

/// The parts of a genome that alignments have taken. They do not overlap.
class Claims {
public:
    /// It starts with some of the blanks at each end, so that every free base has others to read around it.
    Claims(std::uint32_t size, std::uint32_t margin) : m_beginsByEnd{{margin, 0}, {size, size - margin}} {}

    void add(Interval interval) { m_beginsByEnd[interval.end] = interval.begin; }

    /// The free bases on both sides of a place between two of them. There are none inside a claim.
    Interval freeAround(std::uint32_t place) const
    {
        const auto next = m_beginsByEnd.upper_bound(place);
        return next->second < place ? Interval{place, place} : Interval{std::prev(next)->first, next->second};
    }

    /// The first free base from `position` on.
    std::uint32_t nextFree(std::uint32_t position) const
    {
        for (auto claim = m_beginsByEnd.upper_bound(position);
             claim != m_beginsByEnd.end() && claim->second <= position; ++claim)
            position = claim->first;
        return position;
    }

private:
    std::map<std::uint32_t, std::uint32_t> m_beginsByEnd;
};

} // namespace warpbench::identity
