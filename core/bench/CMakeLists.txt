warpbench_library(core_bench core
    align_throughput.cpp
    anonymous.cpp
    catalogue.cpp
    charts.cpp
    child_process.cpp
    describe.cpp
    digest.cpp
    explain.cpp
    recorder.cpp
    reference.cpp
    results.cpp
    score.cpp
    kind.cpp
    settings.cpp
    statistics.cpp)
target_link_libraries(core_bench PUBLIC core_seed core_device)
warpbench_embed_data(core_bench reference_results.json)
