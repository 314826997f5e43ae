#pragma once

#include "core/align/result/summary.h"

namespace warpbench::map {

/// How one query file was mapped.
struct FileMethod {
    QString preset;
    bool isChosen = false;            ///< By a sample, and not by the user.
    std::optional<double> divergence; ///< Of that sample, if any of it aligned.

    static void fields(auto& self, auto&& field)
    {
        field("preset", self.preset);
        field("is_chosen", self.isChosen);
        field("divergence", self.divergence);
    }

    /// As in "asm5, for a near-identical assembly".
    QString inWords() const;
};

/// What a mapping's `result` has under "mapping", beside an align::Summary. Both leave out secondary
/// alignments.
struct Mapping {
    QList<FileMethod> files; ///< Empty for an import.
    bool isOfReads = false;
    std::uint64_t mappedRecords = 0;
    std::uint64_t confidentRecords = 0; ///< Whose best alignment has a quality of 30 or more.
    std::uint64_t alignedBases = 0;     ///< Of the reference, once for each alignment.
    std::uint64_t identicalBases = 0;
    std::uint64_t differences = 0; ///< Each gap is one.

    static void fields(auto& self, auto&& field)
    {
        field("files", self.files);
        field("is_of_reads", self.isOfReads);
        field("mapped_records", self.mappedRecords);
        field("confident_records", self.confidentRecords);
        field("aligned_bases", self.alignedBases);
        field("identical_bases", self.identicalBases);
        field("differences", self.differences);
    }
};

struct NamedLength {
    QString name;
    std::uint64_t length = 0;

    static void fields(auto& self, auto&& field)
    {
        field("name", self.name);
        field("length", self.length);
    }
};

/// A mapping's `bulk`: what its plots and its list show.
struct Distributions {
    static constexpr double lengthBinsPerDoubling = 8;
    static constexpr double identityBinWidth = 0.001;

    std::uint64_t depthBinBases = 1;
    std::vector<std::uint64_t> depthBases;    ///< Aligned in each bin of the reference's records, end to end.
    std::vector<std::uint64_t> mappedLengths; ///< These count query records.
    std::vector<std::uint64_t> unmappedLengths;
    std::vector<std::uint64_t> identities; ///< Of their best alignments, from 100% down.
    std::vector<NamedLength> longestUnmapped;
    std::vector<NamedLength> referenceRecords; ///< If they are few enough for each to have a colour.

    static void fields(auto& self, auto&& field)
    {
        field("depth_bin_bases", self.depthBinBases);
        field("depth_bases", self.depthBases);
        field("mapped_lengths", self.mappedLengths);
        field("unmapped_lengths", self.unmappedLengths);
        field("identities", self.identities);
        field("longest_unmapped", self.longestUnmapped);
        field("reference_records", self.referenceRecords);
    }
};

} // namespace warpbench::map
