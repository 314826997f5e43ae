#pragma once

#include "core/base/json_fields.h"
#include "core/genome/call/differences.h"
#include "core/job/phase_log.h"

namespace warpbench::align {

struct GenomeSummary {
    std::uint64_t records = 0;
    std::uint64_t bases = 0;
    std::uint64_t coveredBases = 0;
    std::uint64_t unknownBases = 0; ///< The Ns, in a job with gaps. They never count as covered.

    std::uint64_t knownBases() const { return bases - std::min(bases, unknownBases); }

    static void fields(auto& self, auto&& field)
    {
        field("records", self.records);
        field("bases", self.bases);
        field("covered_bases", self.coveredBases);
        field("unknown_bases", ifAny(self.unknownBases));
    }
};

struct LengthBin {
    std::uint64_t from = 0;
    std::uint64_t below = 0;
    std::uint64_t count = 0;

    bool operator==(const LengthBin&) const = default;

    static void fields(auto& self, auto&& field)
    {
        field("from", self.from);
        field("below", self.below);
        field("count", self.count);
    }
};

/// One pass over the job on one device.
struct Timing {
    bool isGpu = false;
    QString deviceName;
    double seconds = 0;
    std::uint64_t peakGpuBytes = 0;
    QList<Phase> phases;

    static void fields(auto& self, auto&& field)
    {
        field("device", eitherWord(self.isGpu, "cpu", "gpu"));
        field("device_name", self.deviceName);
        field("seconds", self.seconds);
        field("peak_gpu_bytes", self.peakGpuBytes);
        field("phases", self.phases);
    }
};

/// How the genomes differ where each base has one partner.
struct OneToOneSummary : genome::DifferenceCounts {
    std::uint64_t alignments = 0;
    std::uint64_t inversions = 0; ///< These six count breakpoints.
    std::uint64_t relocations = 0;
    std::uint64_t translocations = 0;
    std::uint64_t longInsertions = 0;
    std::uint64_t longDeletions = 0;
    std::uint64_t replacements = 0;

    std::uint64_t rearrangements() const { return inversions + relocations + translocations + replacements; }
    std::uint64_t longIndels() const { return longInsertions + longDeletions; }
    std::uint64_t snps() const { return counts.mismatched - unknownBases; }
    std::uint64_t indels() const { return counts.insertions + counts.deletions; }

    static void fields(auto& self, auto&& field)
    {
        field("alignments", self.alignments);
        field("identical_bases", self.counts.identical);
        field("unknown_bases", self.unknownBases);
        field("insertions", self.counts.insertions);
        field("inserted_bases", self.counts.inserted);
        field("deletions", self.counts.deletions);
        field("deleted_bases", self.counts.deleted);
        field("inversions", self.inversions);
        field("relocations", self.relocations);
        field("translocations", self.translocations);
        field("long_insertions", self.longInsertions);
        field("long_deletions", self.longDeletions);
        field("replacements", ifAny(self.replacements));
    }
};

/// What a mapping's run holds of each alignment, beside its quality.
enum class Kept : std::uint8_t {
    Nothing, ///< It is no mapping.
    Places,
    Counts, ///< Of its columns, by kind.
    Edits,
};

/// The `result` of an alignment's run. The matches of a gapped one are its alignments.
struct Summary {
    std::uint64_t matches = 0;
    std::uint64_t reverseMatches = 0;
    std::uint64_t longest = 0;
    GenomeSummary reference;
    GenomeSummary query;
    std::vector<LengthBin> lengths;          ///< Without empty bins.
    QList<Timing> timings;                   ///< The first is of the pass that made the result.
    std::optional<OneToOneSummary> oneToOne; ///< Of a gapped job.

    Kept kept = Kept::Nothing;

    /// If one strand was searched, about how much of the query matches only on the other.
    double otherStrandShare = 0;
    std::vector<std::uint64_t> queryFileRecords; ///< How many each file has.

    /// Less than this is what repeats give in any genome.
    static constexpr double notableShare = 0.05;

    static void fields(auto& self, auto&& field)
    {
        field("matches", self.matches);
        field("reverse_matches", self.reverseMatches);
        field("longest", self.longest);
        field("reference", self.reference);
        field("query", self.query);
        field("lengths", self.lengths);
        field("timings", self.timings);
        field("other_strand_share", ifAny(self.otherStrandShare));
    }

    bool hasAlignments() const { return oneToOne || kept != Kept::Nothing; }

    /// What the matches are called.
    QString one() const { return hasAlignments() ? "alignment" : "match"; }
    QString many() const { return hasAlignments() ? "alignments" : "matches"; }

    QJsonObject toJson() const;
    static Summary fromJson(const QJsonObject& json);
};

} // namespace warpbench::align
