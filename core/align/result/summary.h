#pragma once

#include "core/align/gapped/breakpoints.h"
#include "core/job/phase_log.h"

#include <QJsonObject>

#include <cstdint>
#include <vector>

namespace warpbench::align {

struct GenomeSummary {
    std::uint64_t records = 0;
    std::uint64_t bases = 0;
    std::uint64_t coveredBases = 0;
};

struct LengthBin {
    std::uint64_t from = 0;
    std::uint64_t below = 0;
    std::uint64_t count = 0;

    bool operator==(const LengthBin&) const = default;
};

/// One pass over the job on one device.
struct Timing {
    bool isGpu = false;
    QString deviceName;
    double seconds = 0;
    std::uint64_t peakGpuBytes = 0;
    QList<Phase> phases;
};

/// How the genomes differ where each base has one partner.
struct OneToOneSummary {
    std::uint64_t alignments = 0;
    Tally tally;
    std::uint64_t unknownBases = 0; ///< Mismatches with a letter other than A, C, G and T.
    Breakpoints breakpoints;

    std::uint64_t snps() const { return tally.mismatched - unknownBases; }
    std::uint64_t indels() const { return tally.insertions + tally.deletions; }
};

/// The `result` of an alignment's run. The matches of a gapped one are its alignments.
struct Summary {
    std::uint64_t matches = 0;
    std::uint64_t reverseMatches = 0;
    std::uint64_t longest = 0;
    GenomeSummary reference;
    GenomeSummary query;
    std::vector<LengthBin> lengths; ///< Without empty bins.
    QList<Timing> timings;          ///< The first is of the pass that made the result.
    bool isGapped = false;
    OneToOneSummary oneToOne;

    /// If one strand was searched, about how much of the query matches only on the other.
    double otherStrandShare = 0;
    std::vector<std::uint64_t> queryFileRecords; ///< How many each file has.

    /// Less than this is what repeats give in any genome.
    static constexpr double notableShare = 0.05;

    QJsonObject toJson() const;
    static Summary fromJson(const QJsonObject& json);
};

} // namespace warpbench::align
