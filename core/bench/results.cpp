#include "core/bench/results.h"

#include "core/bench/statistics.h"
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
    QString text;
    for (const Outcome& outcome : outcomes)
        text += outcome.error + '\n';
    return text.trimmed();
}

QJsonObject Results::toJson() const
{
    return encodeFields(*this);
}

Results Results::fromJson(const QJsonObject& json)
{
    auto results = decode<Results>(json);
    requireIntact(!results.outcomes.isEmpty());
    for (const Outcome& outcome : results.outcomes) {
        for (const Series& series : outcome.series) {
            requireIntact(!series.points.isEmpty());
            for (const Point& point : series.points)
                requireIntact(!point.samples.isEmpty() && std::ranges::min(point.samples) > 0);
        }
    }
    return results;
}

} // namespace warpbench::bench
