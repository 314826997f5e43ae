#include "core/kernel/tuning/search.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace warpbench::kernel {
namespace {

// These were chosen on four recorded spaces. docs/performance.md has the others' results.
constexpr std::size_t randomStarts = 10;
constexpr double anyDifference = 0.1; ///< How unlike any two values of a parameter are,
constexpr double wholeRange = 0.5;    ///< and how much more its first and last.
constexpr double otherPower = 0.3;    ///< How much more a power of two and another number.
constexpr double boldness = 3;        ///< In standard deviations.
constexpr double emphasis = 3; ///< The power of the speed that is modelled, so that the fast ones matter.
constexpr double noise = 0.001;

constexpr std::size_t mostPoints = 600;
constexpr std::size_t mostProjections = 60'000'000;
constexpr std::size_t mostSimilarValues = 1000;

bool isPowerOfTwo(const Value& value)
{
    int exponent = 0;
    return std::frexp(value.number, &exponent) == 0.5;
}

std::vector<float> similaritiesOf(std::span<const Value> values)
{
    const std::size_t count = std::min(values.size(), mostSimilarValues);
    const auto rankOf = [&](const Value& value) {
        return static_cast<double>(
            std::ranges::count_if(values, [&](const Value& other) { return other.number < value.number; }));
    };
    std::vector<double> ranks;
    ranks.reserve(count);
    for (std::size_t index = 0; index < count; ++index)
        ranks.push_back(values[index].isNumber() ? rankOf(values[index * values.size() / count]) : 0);
    std::vector<float> table(count * count, 1);
    for (std::size_t one = 0; one < count; ++one) {
        for (std::size_t other = 0; other < count; ++other) {
            const double apart = values[one].isNumber()
                                     ? std::abs(ranks[one] - ranks[other]) /
                                           static_cast<double>(std::max<std::size_t>(1, values.size() - 1))
                                     : 1;
            const bool differInKind = count > 2 && isPowerOfTwo(values[one]) != isPowerOfTwo(values[other]);
            if (one != other)
                table[one * count + other] = static_cast<float>(
                    std::exp(-anyDifference - wholeRange * apart - (differInKind ? otherPower : 0)));
        }
    }
    return table;
}

} // namespace

Search::Search(const Space& space, std::size_t budget, unsigned seed)
    : m_space(space),
      m_budget(std::min(budget, space.size())),
      m_isTaken(space.size()),
      m_candidates(space.size())
{
    // std::shuffle differs between libraries, and a seed must mean the same everywhere.
    std::mt19937 engine(seed);
    for (std::size_t index = 0; index < m_candidates.size(); ++index) {
        m_candidates[index] = index;
        std::swap(m_candidates[index], m_candidates[engine() % (index + 1)]);
    }
    if (!isModelled())
        return;
    m_candidates.resize(
        std::min(space.size(),
                 std::max(m_budget, mostProjections / std::clamp<std::size_t>(m_budget, 1, mostPoints))));
    m_variances.assign(m_candidates.size(), 1);
    for (const Experiment::Parameter& parameter : space.parameters())
        m_similarities.push_back(similaritiesOf(parameter.values));
}

std::size_t Search::usualBudget(std::size_t spaceSize)
{
    return spaceSize <= 1000 ? spaceSize : 200;
}

std::optional<std::size_t> Search::next()
{
    if (m_takenCount >= m_budget)
        return std::nullopt;
    const std::size_t variant =
        isModelled() && m_takenCount >= randomStarts
            ? mostPromising()
            : *std::ranges::find_if(m_candidates, [this](std::size_t one) { return !m_isTaken[one]; });
    take(variant);
    return variant;
}

void Search::take(std::size_t variant)
{
    if (m_isTaken[variant])
        return;
    m_isTaken[variant] = true;
    ++m_takenCount;
    if (isModelled() && m_points.size() < mostPoints)
        addToModel(variant);
}

void Search::tell(std::size_t variant, std::optional<double> timeMs)
{
    m_speeds[variant] = timeMs ? 1 / *timeMs : 0;
}

float Search::similarity(std::size_t one, std::size_t other) const
{
    const Space::Coordinates left = m_space.at(one);
    const Space::Coordinates right = m_space.at(other);
    float product = 1;
    for (std::size_t place = 0; place < left.size(); ++place) {
        const std::size_t values = m_space.parameters()[static_cast<qsizetype>(place)].values.size();
        const std::size_t count = std::min(values, mostSimilarValues);
        if (left[place] != right[place])
            product *=
                m_similarities[place][left[place] * count / values * count + right[place] * count / values];
    }
    return product;
}

/// It needs no time yet, so the variants that are chosen meanwhile keep away from it.
void Search::addToModel(std::size_t variant)
{
    std::vector<double> row;
    row.reserve(m_points.size() + 1);
    for (std::size_t point = 0; point < m_points.size(); ++point)
        row.push_back((similarity(variant, m_points[point]) -
                       std::inner_product(row.begin(), row.end(), m_factor[point].begin(), 0.0)) /
                      m_factor[point].back());
    const double diagonal =
        std::sqrt(std::max(noise, 1 + noise - std::inner_product(row.begin(), row.end(), row.begin(), 0.0)));

    std::vector<float> projection(m_candidates.size());
    std::ranges::transform(m_candidates, projection.begin(),
                           [&](std::size_t other) { return similarity(variant, other); });
    for (std::size_t point = 0; point < row.size(); ++point) {
        const auto factor = static_cast<float>(row[point]);
        std::ranges::transform(projection, m_projections[point], projection.begin(),
                               [factor](float own, float earlier) { return own - factor * earlier; });
    }
    for (std::size_t index = 0; index < projection.size(); ++index) {
        projection[index] /= static_cast<float>(diagonal);
        m_variances[index] -= projection[index] * projection[index];
    }
    row.push_back(diagonal);
    m_points.push_back(variant);
    m_factor.push_back(std::move(row));
    m_projections.push_back(std::move(projection));
}

/// L⁻¹ times the standardised scores. A variant that is still out counts as just what the model expects.
std::vector<double> Search::weights() const
{
    const double fastest = m_speeds.isEmpty() ? 0 : std::ranges::max(m_speeds);
    const auto scoreOf = [&](double speed) { return fastest > 0 ? std::pow(speed / fastest, emphasis) : 0; };
    double mean = 0;
    double square = 0;
    for (const double speed : m_speeds) {
        mean += scoreOf(speed) / static_cast<double>(m_speeds.size());
        square += std::pow(scoreOf(speed), 2) / static_cast<double>(m_speeds.size());
    }
    const double deviation = std::sqrt(std::max(1e-12, square - mean * mean));
    std::vector<double> result;
    for (std::size_t point = 0; point < m_points.size(); ++point) {
        const double expected =
            std::inner_product(result.begin(), result.end(), m_factor[point].begin(), 0.0);
        const auto speed = m_speeds.find(m_points[point]);
        result.push_back(speed == m_speeds.end()
                             ? 0
                             : ((scoreOf(*speed) - mean) / deviation - expected) / m_factor[point].back());
    }
    return result;
}

std::size_t Search::mostPromising() const
{
    std::vector<float> promise(m_candidates.size());
    for (std::size_t index = 0; index < promise.size(); ++index)
        promise[index] = m_isTaken[m_candidates[index]]
                             ? -INFINITY
                             : static_cast<float>(boldness) * std::sqrt(std::max(0.0F, m_variances[index]));
    for (std::size_t point = 0; const double weight : weights())
        std::ranges::transform(
            promise, m_projections[point++], promise.begin(),
            [factor = static_cast<float>(weight)](float sum, float part) { return sum + factor * part; });
    return m_candidates[static_cast<std::size_t>(std::ranges::max_element(promise) - promise.begin())];
}

} // namespace warpbench::kernel
