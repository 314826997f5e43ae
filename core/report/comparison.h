#pragma once

#include "core/report/change.h"

namespace warpbench {

/// A saved run, ready for a report or a comparison.
struct DigestedRun {
    QString projectPath;
    Run run;
    Digest digest;
};

/// What changed from one run to another of its kind. Several runs on a side are repeats of one another.
struct Comparison {
    struct Difference {
        QString group;
        QString label;
        QString before; ///< Empty if that side does not have it.
        QString after;
    };

    /// Throws unless the runs are of one kind, with none on both sides.
    Comparison(QList<DigestedRun> earlier, QList<DigestedRun> later);

    /// The changes with that outcome that decide the verdict, the largest first.
    QList<Change> decisive(Change::Outcome outcome) const;

    /// Whether anything was timed on both sides.
    bool hasTimings() const;

    /// Whether a later run failed where no earlier one did. It may then have left work undone.
    bool hasNewlyFailed() const;

    /// Whether any run has only a part of its work.
    bool hasPartialRun() const;

    /// Whether what is no longer found can be called fixed.
    bool provesFixes() const
    {
        return !before.back().digest.mayMissProblems && !after.back().digest.mayMissProblems &&
               !hasPartialRun() && obstacle.isEmpty();
    }

    Verdict verdict() const;

    /// "faster", "slower", "same" or "unknown".
    QString direction() const;

    QList<DigestedRun> before;
    QList<DigestedRun> after;
    QString obstacle;      ///< Why the speeds cannot be judged, if they cannot.
    QList<Change> changes; ///< Group by group.
    QList<Difference> differences;
    QStringList unevenTraits; ///< The labels of what differs among runs that should be repeats.
    std::optional<Verdict> verdictOnResults; ///< If the kind of run has its own.

    // The problems of each side's newest run.
    QList<Remark> fixed;
    QList<Remark> arisen;
    QList<Remark> remaining;
};

Description describe(const Comparison& comparison);

/// How its figures were judged.
QString methodOf(const Comparison& comparison);

/// Those of the later charts that have an earlier twin, with that twin's series beside their own.
QList<Chart> overlaid(const QList<Chart>& earlier, const QList<Chart>& later);

/// As lines, since bars would hide one another.
Chart chartOf(const Histogram& histogram);

/// A pair of bars for each of the first few changes, which must be of times.
Chart barsOf(const QList<Change>& changes);

} // namespace warpbench
