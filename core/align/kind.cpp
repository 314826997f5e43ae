#include "core/align/align_job.h"
#include "core/align/result/describe.h"
#include "core/align/settings.h"
#include "registry.h"

namespace warpbench::align {
namespace {

Repetition repetitionOf(const Run& run)
{
    return {{jobKind, repeatedSettings(run).toJson()}};
}

} // namespace

JobKind Registration::kind()
{
    return {jobKind,      "Alignment",     "1,1 1,14 14,14; 4,11 6,9; 7,5 10,8; 11,4 14,1",
            settingTable, describe,        digest,
            anonymous,    completeProfile, repetitionOf,
            join};
}

fields::Filter publicSummary(const char* ownKey, const fields::Filter& own)
{
    using namespace fields;
    const Filter timing = object({{"device device_name", prose()},
                                  {"seconds peak_gpu_bytes", number()},
                                  {"phases", object({{"name", prose()}, {"start end busy", number()}})}});
    return object({{"matches reverse_matches longest other_strand_share query_file_records", number()},
                   {"reference query", object({{"records bases covered_bases unknown_bases", number()}})},
                   {"lengths", object({{"from below count", number()}})},
                   {"kept", shape("places|counts|edits")},
                   {"timings", timing},
                   {ownKey, own}});
}

Run anonymous(const Run& run, Anonymiser& anonymiser)
{
    using namespace fields;
    const Filter sums =
        object({{"alignments identity identical_bases snps unknown_bases insertions inserted_bases "
                 "deletions deleted_bases inversions relocations translocations long_insertions "
                 "long_deletions replacements",
                 number()}});
    return publicRun(
        run, "Alignment",
        {{"settings", settingsOf(settingTable())}, {"result", publicSummary("one_to_one", sums)}},
        anonymiser);
}

} // namespace warpbench::align
