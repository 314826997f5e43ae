#pragma once

#include "core/job/phase_log.h"

#include <QJsonObject>

#include <bit>
#include <cstdint>
#include <map>

namespace warpbench::align {

struct GenomeSummary {
    std::uint64_t records = 0;
    std::uint64_t bases = 0;
    std::uint64_t coveredBases = 0;
};

/// One pass over the job on one device.
struct Timing {
    bool isGpu = false;
    QString deviceName;
    double seconds = 0;
    std::uint64_t peakGpuBytes = 0;
    QList<Phase> phases;
};

/// The `result` of an alignment's run.
struct Summary {
    std::uint64_t matches = 0;
    std::uint64_t reverseMatches = 0;
    std::uint64_t longest = 0;
    GenomeSummary reference;
    GenomeSummary query;
    std::map<std::uint64_t, std::uint64_t> lengthCounts; ///< By the shortest length of each bin.
    QList<Timing> timings;                               ///< The first is of the pass that made the result.

    QJsonObject toJson() const;
    static Summary fromJson(const QJsonObject& json);
};

/// Lengths fall into four bins for each power of two: 16, 20, 24, 28, 32, 40 and so on.
constexpr std::uint64_t lengthBinWidth(std::uint64_t length)
{
    return std::max<std::uint64_t>(1, std::bit_floor(length) / 4);
}

} // namespace warpbench::align
