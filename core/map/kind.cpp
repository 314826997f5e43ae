#include "core/align/result/describe.h"
#include "core/genome/formats/bam_writer.h"
#include "core/input/byte_source.h"
#include "core/map/describe.h"
#include "core/map/map_job.h"
#include "registry.h"

#include <QFileInfo>

namespace warpbench::map {
namespace {

Run anonymous(const Run& run, Anonymiser& anonymiser)
{
    using namespace fields;
    const Filter mapping =
        object({{"files", object({{"preset", shape("asm\\d+|distant|map-(hifi|ont|pb)|lr:hq")},
                                  {"is_chosen divergence", number()}})},
                {"is_of_reads mapped_records confident_records aligned_bases identical_bases differences",
                 number()}});
    const Filter bulk =
        object({{"depth_bin_bases depth_bases mapped_lengths unmapped_lengths identities", number()},
                {"longest_unmapped reference_records", object({{"length", number()}})}});
    return publicRun(run, "Mapping",
                     {{"settings", settingsOf(settingTable())},
                      {"result", align::publicSummary("mapping", mapping)},
                      {"bulk", bulk}},
                     anonymiser);
}

} // namespace

JobKind Registration::kind()
{
    JobKind kind{jobKind,      "Mapping",      "1,13 15,13; 1,9 7,9; 9,9 15,9; 4,5 12,5",
                 settingTable, describe,       digest,
                 anonymous,    completeProfile};
    kind.repetitionOf = [](const Run& run) { return Repetition{{jobKind, repeatedSettings(run).toJson()}}; };
    kind.join = join;
    kind.completeOutput = [](const QString& path) {
        if (QFileInfo(path).isFile() && ByteSource(path, {}).peek(4) == "BAM\1")
            genome::writeBamIndex({path});
    };
    return kind;
}

} // namespace warpbench::map
