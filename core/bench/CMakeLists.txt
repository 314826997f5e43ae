warpbench_library(core_bench core
    align_throughput.cpp
    catalogue.cpp
    charts.cpp
    describe.cpp
    digest.cpp
    explain.cpp
    recorder.cpp
    results.cpp
    score.cpp
    kind.cpp
    settings.cpp)
target_link_libraries(core_bench PUBLIC core_seed core_device)
warpbench_embed_data(core_bench reference_results.json)
