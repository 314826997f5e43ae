warpbench_library(core_variants core
    contrast.cpp
    describe.cpp
    kind.cpp
    place_finder.cpp
    recorder.cpp
    settings.cpp
    tables.cpp
    variants_job.cpp)
target_link_libraries(core_variants PUBLIC core_map)
