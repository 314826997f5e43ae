#include "core/bench/score.h"

#include "core/device/models.h"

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

QString whyUnjudged(const Score& score, const Series& series, const Device& device)
{
    constexpr int virtualGpu = 2;
    const bool isTensor = named(seriesKinds(), series.name)->chart == QLatin1StringView("tensor-rates");
    if (device.number("virtualisation") == virtualGpu)
        return "a virtual GPU has only a share of the card's time";
    if (series.peer && !series.link.hasKnownSpeed())
        return "copies that pass through a CPU depend on that CPU";
    if (score.benchmark == "host-link" && device.flag("mig_mode"))
        return "a MIG instance shares the link with the rest of the card";
    if (!score.peak || (score.peakKind.followsClock && !device::Model::of(device)))
        return "Warpbench knows no peak for this model";
    if (isTensor && device.capability() >= 100 && device.capability() < 120)
        return "this card's full rate needs tcgen05 instructions, and the benchmark uses mma";
    return {};
}

/// Memory other than recent HBM loses more to ECC and refresh, and GeForce cards slow it while they compute.
double leastShareOf(const Peak& peak, const Device& device)
{
    constexpr double gddrShare = 0.6;
    return peak.property == QLatin1StringView("peak_memory_gbs") && !device.hasHbm() ? gddrShare
                                                                                     : peak.usualShare;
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
    const std::optional<double> own =
        figure.peak.property ? device.number(figure.peak.property) : std::nullopt;
    if (const std::optional<double> peak = series.peer ? series.link.peakGbs : own) {
        score.peak = *peak * figure.peak.factor;
        const std::optional<double> clockMhz = score.point.clockMhz();
        const std::optional<double> ratedKhz = device.number("clock_rate_khz");
        if (figure.peak.followsClock && clockMhz && ratedKhz)
            score.peakAtClock = *peak * *clockMhz * 1000 / *ratedKhz;
    }
    if (figure.peak.usualShare > 0) {
        score.whyUnjudged = whyUnjudged(score, series, device);
        score.leastShare = score.whyUnjudged.isEmpty() ? leastShareOf(figure.peak, device) : 0;
    }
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
