#include "core/bench/server/siblings.h"

#include "core/device/models.h"
#include "core/device/properties.h"

namespace warpbench::bench {
namespace {

using device::Device;

/// Sound chips differ by some percent at their power limit, and slots by more. Cards in unlike slots are left
/// to their own links' peaks.
bool isSlow(const SiblingFigure& figure, const SiblingFigure::Value& value)
{
    const Score& score = value.score;
    const bool isLink = score.benchmark == "host-link";
    return score.peakKind.usualShare > 0 && (!isLink || score.peak == figure.typical().peak) &&
           figure.speedOf(value) < (isLink ? 0.7 : 0.9);
}

/// A card at its power limit may be under the limits by design. What it gives is then no fault in another.
bool isMatched(const SiblingFigure& figure, const SiblingFigure::Value& value)
{
    return std::ranges::any_of(figure.values, [&](const SiblingFigure::Value& other) {
        return !other.isLow && other.score.leastShare > 0 && other.score.peak == value.score.peak &&
               figure.speedOf(value) >= 0.98 * figure.speedOf(other);
    });
}

void add(QList<SiblingFigure>& figures, const Device& device, const Score& score, bool mayBeSlow)
{
    const auto found = std::ranges::find_if(figures, [&](const SiblingFigure& figure) {
        return figure.model == device.shortName() && figure.values.front().score.name == score.name;
    });
    SiblingFigure& figure =
        found != figures.end() ? *found : figures.emplaceBack(SiblingFigure{device.shortName(), {}});
    figure.values << SiblingFigure::Value{device.index(), score, mayBeSlow, isLow(score, device)};
}

/// A card without a bridge has no NVLinks up. Where all are wired, a missing few are noticed without
/// siblings.
std::optional<double> amountOf(const Device& device, const QString& key, bool isJudged)
{
    if (key != "nvlinks" || !device.properties.contains(key))
        return numberIn(device.properties[key]);
    const int up = device::countNvLinks(device);
    const bool areWired = device::Model::of(device).value_or(device::Model()).wiredNvLinks > 0;
    return isJudged && areWired == (up > 0) ? std::nullopt : std::optional(up);
}

} // namespace

double SiblingFigure::speedOf(const Value& value) const
{
    const double ratio = value.score.point.median() / typical().point.median();
    return value.score.unit.isTime ? 1 / ratio : ratio;
}

QList<SiblingFigure> siblingFiguresIn(const Server& server)
{
    QList<SiblingFigure> figures;
    for (const TestedGpu& gpu : server.gpus) {
        for (const Outcome& outcome : gpu.outcomes) {
            for (const Score& score : outcome.peer ? QList<Score>() : scoresOf(outcome, gpu.device))
                add(figures, gpu.device, score, outcome.otherProcesses.isEmpty());
        }
    }
    for (SiblingFigure& figure : figures) {
        std::ranges::stable_sort(figure.values, std::greater(), [](const SiblingFigure::Value& value) {
            return value.score.point.median() * (value.score.unit.isTime ? -1 : 1);
        });
        const SiblingFigure alone = figure;
        for (SiblingFigure::Value& value : figure.values) {
            value.isSlow = value.isSlow && isSlow(alone, value);
            value.isLow = value.isLow && !isMatched(alone, value);
        }
    }
    return figures;
}

QStringList shortfallsOf(const Device& device, const Server& server)
{
    QList<Device> siblings;
    for (const TestedGpu& gpu : server.gpus) {
        if (gpu.device.name() == device.name())
            siblings << gpu.device;
    }
    QStringList sentences;
    for (const QString key : {"multiprocessors", "memory_total_bytes", "ecc_enabled", "power_limit_watts",
                              "pcie_generation_max", "pcie_width_max", "nvlinks"}) {
        const std::optional<double> own = amountOf(device, key, true);
        const auto hasMore = [&](const Device& other) {
            return own && amountOf(other, key, false) > *own * 1.01;
        };
        if (2 * std::ranges::count_if(siblings, hasMore) <= siblings.size())
            continue;
        const auto& property = *std::ranges::find(device::knownProperties(), key, &device::Property::key);
        sentences << QString("%1: %2, where most have %3.")
                         .arg(property.label, textOf(property, device),
                              textOf(property, *std::ranges::find_if(siblings, hasMore)));
    }
    return sentences;
}

} // namespace warpbench::bench
