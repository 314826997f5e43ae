#pragma once

#include "core/device/device.h"
#include "core/device/reading.h"
#include "core/device/settings.h"
#include "core/job/run.h"

namespace warpbench::device {

/// The GPUs and what they were seen doing: a run's bulk, and in pieces what its job publishes.
struct Survey {
    static constexpr qsizetype maxReadings = 100'000;

    QList<Device> devices;
    QList<Notice> notices;
    QList<Reading> readings;       ///< Of all GPUs, oldest first.
    QStringList unresponsive = {}; ///< A sentence on each GPU that is in the machine, and does not answer.

    QList<Reading> readingsOf(int gpu) const;

    /// Adds a reading of each GPU. Past `most` readings it keeps only every second round, then every fourth
    /// and so on, and what slowed a GPU in a round that is left out counts for the one before. `round` is
    /// from 0.
    void addRound(const QList<Reading>& fresh, qint64 round, qsizetype most = maxReadings);

    QJsonObject toJson() const;
    static Survey fromJson(const QJsonObject& json);

    /// Throws unless the run holds a GPU.
    static Survey of(const Run& run);
};

} // namespace warpbench::device
