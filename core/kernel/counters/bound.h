#pragma once

#include "core/kernel/lab.h"

namespace warpbench::kernel {

/// What bounds a kernel. Without counters it has only what the time and the resources tell.
struct Bound {
    struct Flaw {
        QString key;
        QString title;
        QString evidence;
        QString advice;
        double stake = 0; ///< A rough share of the time, to put them in order.

        static void fields(auto& self, auto&& field)
        {
            field("flaw", self.key);
            field("evidence", self.evidence);
            field("advice", self.advice);
        }
    };

    /// With a flaw, that comes first.
    QString sentence;
    QString unit;                ///< The key of the busiest, or "latency". Empty without counters.
    std::optional<double> share; ///< Of the busiest one's peak.
    QList<Flaw> flaws;           ///< The worst first.

    static Bound of(const Lab& lab);

    static void fields(auto& self, auto&& field)
    {
        field("sentence", self.sentence);
        field("bound", self.unit);
        field("share", self.share);
        field("flaws", self.flaws);
    }
};

/// The figures that the flaws are judged by.
struct Symptoms {
    explicit Symptoms(const Counters& counters);

    double globalSectors;
    double localSectors;
    double wastedBeyondL1 = 0; ///< As the next, of those that reach the L2 cache.
    double wastedShare = 0;    ///< Of the bytes in the sectors of global memory that were moved.
    double conflictShare;      ///< Of the passes through shared memory.
    double idleShare;          ///< Of a warp's threads.
};

/// Those that the chip has, the highest first.
QList<Metric> ranked(QList<Metric> metrics, const Counters& counters);

} // namespace warpbench::kernel
