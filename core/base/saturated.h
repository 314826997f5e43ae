#pragma once

#include <cmath>
#include <concepts>
#include <limits>

namespace warpbench {

/// For a number that comes from a file or a user, where a plain cast could be undefined. It drops the
/// fraction.
template <std::integral Whole>
Whole saturated(double number)
{
    using Limits = std::numeric_limits<Whole>;
    if (std::isnan(number))
        return 0;
    if (number <= static_cast<double>(Limits::min()))
        return Limits::min();
    return number >= static_cast<double>(Limits::max()) ? Limits::max() : static_cast<Whole>(number);
}

template <std::integral Whole = int>
Whole rounded(double number)
{
    return saturated<Whole>(std::round(number));
}

} // namespace warpbench
