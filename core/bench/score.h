#pragma once

#include "core/bench/catalogue.h"
#include "core/bench/results.h"

namespace warpbench::bench {

/// Figures that this project measured on a healthy card, from resources/reference_results.json.
struct Reference {
    QString gpuName;
    QString shortName;
    QString method;
    QJsonObject medians; ///< By figure.

    /// That of the same model if there is one, or else the first.
    static Reference closestTo(const QString& gpuName);
};

/// A figure, set against what it could and should be.
struct Score {
    QString name;
    QString label;
    QString benchmark;
    Unit unit;
    Peak peakKind;
    Point point;
    std::optional<double> peak;        ///< At the rated clock.
    std::optional<double> peakAtClock; ///< At the clock measured with the samples.
    std::optional<double> reference;
    double leastShare = 0; ///< Of the peak: what a sound card of this kind reaches. 0 if it gets no verdict.
    QString whyUnjudged = {}; ///< If it gets none, though other cards' figures of this name do.

    std::optional<double> share() const;
    std::optional<double> shareAtClock() const;
    QString valueText() const;

    QJsonObject toJson() const;
};

/// Whether it is less than a sound card gives.
bool isLow(const Score& score, const device::Device& device);

/// In the catalogue's order.
QList<Score> scoresOf(const Outcome& outcome, const device::Device& device);
QList<Score> scoresOf(const Results& results);

/// A series' or figure's label, with the other GPU if it has one.
QString labelFor(const char* label, const Series& series);

} // namespace warpbench::bench
