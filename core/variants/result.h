#pragma once

#include "core/base/json_fields.h"
#include "core/genome/call/assembly_quality.h"
#include "core/genome/formats/vcf_format.h"

namespace warpbench::variants {

/// The series of blocks that a run stores as text. docs/project-format.md describes them.
namespace series {
constexpr const char* vcf = "variants.vcf";
constexpr const char* callable = "variants.callable";
constexpr const char* core = "variants.core";
constexpr const char* genes = "variants.genes";
} // namespace series

struct GeneCounts {
    std::uint64_t broken = 0;
    std::uint64_t absent = 0;
    std::uint64_t altered = 0;
    std::uint64_t unknown = 0;
    std::uint64_t pseudogene = 0;
    std::uint64_t intact = 0;

    static void fields(auto& self, auto&& field)
    {
        field("broken", self.broken);
        field("absent", self.absent);
        field("altered", self.altered);
        field("unknown", self.unknown);
        field("pseudogene", self.pseudogene);
        field("intact", self.intact);
    }
};

/// A sample, or one of its two haplotypes.
struct Haplotype {
    QString name;
    std::uint32_t firstRecord = 0; ///< Of its file, among the records of all queries.
    std::uint32_t records = 0;
    genome::SiteCounts variants = {};
    std::uint64_t callableBases = 0;
    GeneCounts genes = {};
    genome::AssemblyQuality assembly = {};

    static void fields(auto& self, auto&& field)
    {
        field("name", self.name);
        field("first_record", self.firstRecord);
        field("records", self.records);
        field("variants", self.variants);
        field("callable_bases", self.callableBases);
        field("genes", self.genes);
        field("assembly", self.assembly);
    }
};

/// What a run's `result` has under "variants", beside all that a mapping's has.
struct Calls {
    genome::SiteCounts sites;
    std::uint64_t samples = 0;
    std::uint64_t genes = 0;
    std::uint64_t callableBases = 0; ///< In all haplotypes.
    std::uint64_t coreBases = 0;
    QList<Haplotype> haplotypes;
    std::vector<std::vector<std::uint64_t>>
        distances;          ///< The reference is the last. Empty for one haplotype.
    bool hasTables = false; ///< An anonymous run has not.

    static void fields(auto& self, auto&& field)
    {
        field("sites", self.sites);
        field("samples", self.samples);
        field("genes", self.genes);
        field("callable_bases", self.callableBases);
        field("core_bases", ifAny(self.coreBases));
        field("haplotypes", self.haplotypes);
        field("distances", ifAny(self.distances));
        field("has_tables", ifAny(self.hasTables));
    }
};

/// An event, or a place that is none, as people read it. Positions count from 1. What has no bases on the
/// reference starts and ends at the base before it.
struct EventRow {
    QString sample;
    QString kind;
    QString record; ///< Empty for what only the sample has.
    std::uint32_t start = 0;
    std::uint32_t end = 0;
    std::uint32_t length = 0;
    QString otherPlace; ///< A duplication's source, or where a translocation went.
    bool isInverted = false;
    QString genes;  ///< The first few that it harms.
    QString contig; ///< Empty for what only the reference has.
    std::uint32_t contigPosition = 0;

    static void fields(auto& self, auto&& field)
    {
        field("sample", self.sample);
        field("kind", self.kind);
        field("record", self.record);
        field("start", self.start);
        field("end", self.end);
        field("length", self.length);
        field("other_place", ifAny(self.otherPlace));
        field("is_inverted", ifAny(self.isInverted));
        field("genes", ifAny(self.genes));
        field("contig", self.contig);
        field("contig_position", self.contigPosition);
    }

    QString kindInWords() const;
};

/// A run's `bulk`, beside a mapping's.
struct Lists {
    static constexpr std::size_t densityBins = 400;

    QList<EventRow> events;
    QList<EventRow> regions;        ///< Those that are no variants.
    QList<QStringList> harmedGenes; ///< The first rows of the table of genes.
    QList<std::vector<std::uint64_t>>
        density; ///< By haplotype: small variants along the reference's records.

    static void fields(auto& self, auto&& field)
    {
        field("events", self.events);
        field("regions", self.regions);
        field("harmed_genes", self.harmedGenes);
        field("density", self.density);
    }
};

/// Of the SNP distances and the core alignment: each haplotype, and then the reference. No two are alike.
QStringList rowNamesOf(const Calls& calls, QString referenceName);

} // namespace warpbench::variants
