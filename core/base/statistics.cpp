#include "core/base/statistics.h"

#include <algorithm>
#include <cmath>

namespace warpbench {
namespace {

double quantile(QList<double> values, double share)
{
    std::ranges::sort(values);
    const double place = share * static_cast<double>(values.size() - 1);
    const auto below = static_cast<qsizetype>(place);
    return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)],
                     place - std::floor(place));
}

} // namespace

double medianOf(QList<double> values)
{
    return quantile(std::move(values), 0.5);
}

double spreadOf(const QList<double>& values)
{
    return (quantile(values, 0.75) - quantile(values, 0.25)) / 2 / medianOf(values);
}

double noiseOf(const QList<double>& values)
{
    // For a normal distribution the quartiles lie 0.6745 σ out, and the median's error is 1.2533 σ / √n.
    return spreadOf(values) / 0.6745 * 1.2533 / std::sqrt(static_cast<double>(values.size()));
}

} // namespace warpbench
