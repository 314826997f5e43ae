#include "core/bench/score.h"

#include <QFile>
#include <QJsonDocument>

namespace warpbench::bench {
namespace {

using device::Device;

const Point& pointOf(const FigureKind& figure, const Series& series, const Device& device)
{
    // A quarter, because large cards split L2 in two, and keep a line in both halves.
    const double limit =
        figure.x == FigureKind::insideL2 ? device.number("l2_cache_size").value_or(0) / 4 : figure.x;
    const auto beyond = std::ranges::upper_bound(series.points, limit, {}, &Point::x);
    return beyond == series.points.begin() ? *beyond : *std::prev(beyond);
}

Score scoreOf(const FigureKind& figure, const Series& series, const Device& device)
{
    Score score{series.peer ? QString("%1-%2").arg(figure.name).arg(*series.peer) : figure.name,
                labelFor(figure.label, series),
                benchmarkOf(figure),
                named(seriesKinds(), figure.series)->unit,
                figure.peak,
                pointOf(figure, series, device),
                std::nullopt,
                std::nullopt,
                numberIn(Reference::closestTo(device.name()).medians.value(figure.name))};
    const std::optional<double> peak =
        figure.peak.property ? device.number(figure.peak.property) : std::nullopt;
    if (!peak)
        return score;
    score.peak = *peak * figure.peak.factor;
    const std::optional<double> clockMhz = score.point.clockMhz();
    const std::optional<double> ratedKhz = device.number("clock_rate_khz");
    if (figure.peak.followsClock && clockMhz && ratedKhz)
        score.peakAtClock = *peak * *clockMhz * 1000 / *ratedKhz;
    return score;
}

} // namespace

std::optional<double> Score::share() const
{
    return peak ? std::optional(point.median() / *peak) : std::nullopt;
}

std::optional<double> Score::shareAtClock() const
{
    return peakAtClock ? std::optional(point.median() / *peakAtClock) : std::nullopt;
}

QString Score::valueText() const
{
    return formatNumber(point.median(), unit.symbol);
}

QJsonObject Score::toJson() const
{
    return {{"name", name},
            {"benchmark", benchmark},
            {"unit", unit.symbol},
            {"median", point.median()},
            {"spread", point.spread()},
            {"clock_mhz", orNull(point.clockMhz())},
            {"peak", orNull(peak)},
            {"share_of_peak", orNull(share())},
            {"share_of_peak_at_clock", orNull(shareAtClock())},
            {"reference", orNull(reference)}};
}

QList<Score> scoresOf(const Outcome& outcome, const Device& device)
{
    QList<Score> scores;
    for (const FigureKind& figure : figureKinds()) {
        for (const Series& series : outcome.series) {
            if (series.name == figure.series)
                scores << scoreOf(figure, series, device);
        }
    }
    return scores;
}

QList<Score> scoresOf(const Results& results)
{
    QList<Score> scores;
    for (const Outcome& outcome : results.outcomes)
        scores << scoresOf(outcome, results.device);
    return scores;
}

QString labelFor(const char* label, const Series& series)
{
    return series.peer ? QString("%1 GPU %2").arg(label).arg(*series.peer) : label;
}

Reference Reference::closestTo(const QString& gpuName)
{
    static const QJsonArray cards = [] {
        QFile file(":/reference_results.json");
        return file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).array()
                                              : QJsonArray();
    }();
    QJsonValue closest = cards.at(0);
    for (const QJsonValue card : cards) {
        if (card["gpu"] == gpuName)
            closest = card;
    }
    const QJsonObject json = closest.toObject();
    return {json["gpu"].toString(), json["short_name"].toString(), json["method"].toString(),
            json["medians"].toObject()};
}

} // namespace warpbench::bench
