#include "core/align/anonymous.h"

#include "core/align/settings.h"

namespace warpbench::align {

Run anonymous(const Run& run, Anonymiser& anonymiser)
{
    using namespace fields;
    const Filter timing = object({{"device device_name", prose()},
                                  {"seconds peak_gpu_bytes", number()},
                                  {"phases", object({{"name", prose()}, {"start end busy", number()}})}});
    const Filter result =
        object({{"matches reverse_matches longest other_strand_share query_file_records", number()},
                {"reference query", object({{"records bases covered_bases", number()}})},
                {"lengths", object({{"from below count", number()}})},
                {"timings", timing},
                {"one_to_one",
                 object({{"alignments identity identical_bases snps unknown_bases insertions inserted_bases "
                          "deletions deleted_bases inversions relocations translocations long_insertions "
                          "long_deletions",
                          number()}})}});
    return publicRun(run, "Alignment", {{"settings", settingsOf(settingTable())}, {"result", result}},
                     anonymiser);
}

} // namespace warpbench::align
