#include "core/align/anonymous.h"

namespace warpbench::align {

Run anonymous(const Run& run, Anonymiser& anonymiser)
{
    using namespace fields;
    const Filter settings = object(
        {{"reference queries output", file()},
         {"mode strands format device", prose()},
         {"gpus", shape(R"(all|\d{1,4}(,\d{1,4})*)")},
         {"min_length only_acgt forward_positions always_names query_lengths matched_text compare_devices "
          "gpu_memory_bytes threads trace",
          number()},
         {"gapped",
          object({{"mincluster maxgap diagdiff diagfactor breaklen minalign extend simplify one_to_one",
                   number()}})}});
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
    return publicRun(run, "Alignment", {{"settings", settings}, {"result", result}}, anonymiser);
}

} // namespace warpbench::align
