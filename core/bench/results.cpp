#include "core/bench/results.h"

#include "core/project/block_codec.h"

namespace warpbench::bench {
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

double Point::median() const
{
    return medianOf(samples);
}

double Point::spread() const
{
    return spreadOf(samples);
}

std::optional<double> Point::clockMhz() const
{
    QList<double> known;
    for (const std::optional<double>& clock : clocksMhz) {
        if (clock)
            known << *clock;
    }
    return known.isEmpty() ? std::nullopt : std::optional(medianOf(known));
}

QJsonObject Point::toJson() const
{
    QJsonObject json = encodeFields(*this);
    json["median"] = median();
    return json;
}

QString Results::errors() const
{
    QStringList lines;
    for (const Outcome& outcome : outcomes)
        lines << outcome.error << outcome.obstacle;
    return joinedParts(lines, "\n");
}

QStringList Results::namesWith(QString Outcome::* trouble) const
{
    QStringList names;
    for (const Outcome& outcome : outcomes) {
        if (!(outcome.*trouble).isEmpty())
            names << outcome.benchmark;
    }
    return names;
}

QJsonObject Results::toJson() const
{
    return encodeFields(*this);
}

Results Results::fromJson(const QJsonObject& json)
{
    auto results = decode<Results>(json);
    warpbench::requireIntact(!results.outcomes.isEmpty());
    requireIntact(results.outcomes);
    return results;
}

void requireIntact(const QList<Outcome>& outcomes)
{
    for (const Outcome& outcome : outcomes) {
        for (const Series& series : outcome.series) {
            warpbench::requireIntact(!series.points.isEmpty());
            for (const Point& point : series.points)
                warpbench::requireIntact(!point.samples.isEmpty() && std::ranges::min(point.samples) > 0);
        }
    }
}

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

} // namespace warpbench::bench
