#pragma once

#include "core/report/digest.h"

namespace warpbench {

/// How one measure differs between earlier runs and later ones. docs/reports.md explains the interval.
struct Change {
    enum class Outcome : std::uint8_t { Slower, Faster, WithinNoise, New, Gone };

    /// As shares of the earlier value: 0.05 is 5% more.
    struct Estimate {
        double share = 0;
        double low = 0;
        double high = 0;
    };

    /// It keeps false alarms rare in a table of fifty figures. One that decides alone needs less.
    static const char* confidenceFor(const Measure& measure)
    {
        return measure.role == Measure::Role::Decides ? "99%" : "99.9%";
    }

    /// Each list holds the measure from those runs of its side that have it. One of them may be empty.
    static Change between(const QList<Measure>& earlier, const QList<Measure>& later);

    Measure measure() const { return after.value_or(before.value_or(Measure())); }
    bool isMinor() const { return (!before || before->isMinor) && (!after || after->isMinor); }
    QString outcomeText() const;

    // Of several runs, the geometric mean.
    std::optional<Measure> before;
    std::optional<Measure> after;

    Estimate estimate; ///< All zero for what is new or gone.
    Outcome outcome = Outcome::WithinNoise;
};

/// +5.2%, or ×12.5 for what has more than tripled.
QString formatChange(double share);

} // namespace warpbench
