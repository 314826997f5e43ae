#include "core/bench/results.h"

#include "core/project/block_codec.h"

namespace warpbench::bench {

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

} // namespace warpbench::bench
