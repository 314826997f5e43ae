#include "core/report/change.h"

#include "core/base/units.h"

#include <array>
#include <cmath>

namespace warpbench {
namespace {

/// However well a few repeats agree, the next may be this far off.
constexpr double leastNoise = 0.001;

/// Student's t for 99.9% on both sides. Between the rows it errs on the wide side.
double studentQuantile(qsizetype freedom)
{
    constexpr auto table = std::to_array<std::pair<int, double>>({{1, 636.62},
                                                                  {2, 31.599},
                                                                  {3, 12.924},
                                                                  {4, 8.610},
                                                                  {5, 6.869},
                                                                  {6, 5.959},
                                                                  {7, 5.408},
                                                                  {8, 5.041},
                                                                  {10, 4.587},
                                                                  {12, 4.318},
                                                                  {15, 4.073},
                                                                  {20, 3.850},
                                                                  {30, 3.646},
                                                                  {60, 3.460},
                                                                  {120, 3.373}});
    return std::prev(std::ranges::upper_bound(table, freedom, {}, &std::pair<int, double>::first))->second;
}

/// The logarithms of one side's values.
struct LogValues {
    explicit LogValues(const QList<Measure>& measures) : count(static_cast<double>(measures.size()))
    {
        for (const Measure& measure : measures) {
            mean += std::log(measure.value) / count;
            expectedVariance += std::pow(std::hypot(measure.usualNoise, measure.ownNoise), 2) / count;
        }
        for (const Measure& measure : measures)
            squares += std::pow(std::log(measure.value) - mean, 2);
    }

    double count;
    double mean = 0;
    double squares = 0;
    double expectedVariance = 0;
};

/// Repeats show the noise themselves, but a few of them bound it so loosely that what is usual says more.
double halfWidth(const LogValues& before, const LogValues& after, double normalQuantile)
{
    const double freedom = before.count + after.count - 2;
    const double seen =
        freedom > 0 ? std::max((before.squares + after.squares) / freedom, leastNoise * leastNoise) : 0;
    const double byUsual = normalQuantile * std::sqrt(std::max(seen, before.expectedVariance) / before.count +
                                                      std::max(seen, after.expectedVariance) / after.count);
    if (freedom == 0)
        return byUsual;
    return std::min(byUsual,
                    studentQuantile(qRound(freedom)) * std::sqrt(seen / before.count + seen / after.count));
}

std::optional<Measure> meanOf(const QList<Measure>& measures)
{
    if (measures.size() < 2)
        return measures.isEmpty() ? std::nullopt : std::optional(measures.front());
    Measure mean = measures.back();
    mean.value = std::exp(LogValues(measures).mean);
    mean.isMinor = std::ranges::all_of(measures, &Measure::isMinor);
    return mean;
}

} // namespace

Change Change::between(const QList<Measure>& earlier, const QList<Measure>& later)
{
    Change change{meanOf(earlier), meanOf(later), {}, earlier.isEmpty() ? Outcome::New : Outcome::Gone};
    if (earlier.isEmpty() || later.isEmpty())
        return change;
    const LogValues before(earlier);
    const LogValues after(later);
    const double shift = after.mean - before.mean;
    const double margin =
        halfWidth(before, after, later.front().role == Measure::Role::Decides ? 2.576 : 3.291);
    change.estimate = {std::expm1(shift), std::expm1(shift - margin), std::expm1(shift + margin)};
    if (std::abs(shift) <= margin)
        change.outcome = Outcome::WithinNoise;
    else
        change.outcome = (shift > 0) == later.front().isRate ? Outcome::Faster : Outcome::Slower;
    return change;
}

QString Change::outcomeText() const
{
    return QStringList{"Slower", "Faster", "Within noise", "New", "Gone"}.at(static_cast<int>(outcome));
}

QString formatChange(double share)
{
    if (share > 2)
        return "×" + formatNumber(1 + share);
    const QString size = formatPercent(std::abs(share));
    return size == formatPercent(0) ? size : (share > 0 ? "+" : "−") + size;
}

} // namespace warpbench
