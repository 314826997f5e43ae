warpbench_library(core_identity core
    align/genome.cpp
    align/grower.cpp
    align/long_gap.cpp
    align/pair_aligner.cpp
    align/pair_tally.cpp
    align/paralogs.cpp
    align/sketch.cpp
    describe.cpp
    formats.cpp
    genome_files.cpp
    groups.cpp
    identity_job.cpp
    journal.cpp
    kind.cpp
    result.cpp
    settings.cpp
    tree.cpp)
target_link_libraries(core_identity PUBLIC core_align)
