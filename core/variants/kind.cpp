#include "core/align/result/describe.h"
#include "core/genome/formats/vcf_format.h"
#include "core/input/byte_source.h"
#include "core/job/path_marks.h"
#include "core/variants/describe.h"
#include "core/variants/settings.h"
#include "registry.h"

#include <QFileInfo>

namespace warpbench::variants {
namespace {

/// Where a genome differs is a piece of someone's work, so only counts go out.
Run anonymous(const Run& run, Anonymiser& anonymiser)
{
    using namespace fields;
    const Filter sites = object({{"snps indels events doubtful", number()}});
    const Filter haplotype = object(
        {{"name", standIn("sample")},
         {"first_record records callable_bases", number()},
         {"variants", sites},
         {"genes", object({{"broken absent altered unknown pseudogene intact", number()}})},
         {"assembly",
          object({{"contigs bases n50 nga50 covered_bases aligned_bases misassemblies mismatches indels",
                   number()}})}});
    const Filter calls = object({{"sites", sites},
                                 {"samples genes callable_bases core_bases distances", number()},
                                 {"haplotypes", haplotype}});
    return publicRun(
        run, "Variants",
        {{"settings", settingsOf(settingTable())}, {"result", align::publicSummary("variants", calls)}},
        anonymiser);
}

/// One VCF file has all the samples, so they are not shared out among jobs.
void completeProfile(JobProfile& profile, const QJsonObject& json)
{
    profile.title = Settings::fromJson(json).runName().remove(remoteMark).remove(localMark);
    profile.sharedKey.clear();
    profile.keepsInput = true;
}

} // namespace

JobKind Registration::kind()
{
    JobKind kind{jobKind,      "Variants",     "1,4 15,4; 1,12 6,12; 10,12 15,12; 6,9 10,15; 10,9 6,15",
                 settingTable, describe,       digest,
                 anonymous,    completeProfile};
    kind.repetitionOf = [](const Run& run) { return Repetition{{jobKind, repeatedSettings(run).toJson()}}; };
    kind.completeOutput = [](const QString& path) {
        if (QFileInfo(path).isFile() && ByteSource(path, {}).isPacked())
            genome::writeVcfIndex({path});
    };
    return kind;
}

} // namespace warpbench::variants
