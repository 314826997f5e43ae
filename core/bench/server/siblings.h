#pragma once

// Cards of one model in one machine should be alike. That needs no datasheet.

#include "core/bench/score.h"
#include "core/bench/server/server.h"

namespace warpbench::bench {

/// One figure over the cards of one model.
struct SiblingFigure {
    struct Value {
        int gpu;
        Score score;
        bool isSlow = false;
        bool isLow = false; ///< By the benchmarks' limits, and lower too than each sibling that is not.
    };

    QString model;
    QList<Value> values; ///< The fastest first.

    /// The median, or of two middle ones the better.
    const Score& typical() const { return values[(values.size() - 1) / 2].score; }

    /// As a share of the typical one.
    double speedOf(const Value& value) const;
};

/// In the catalogue's order. The figures of a GPU that other programs were using are never slow.
QList<SiblingFigure> siblingFiguresIn(const Server& server);

/// A sentence on each thing in which a card has less than most of its siblings.
QStringList shortfallsOf(const device::Device& device, const Server& server);

} // namespace warpbench::bench
