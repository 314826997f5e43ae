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
    server/acceptance.cpp
    server/describe.cpp
    server/diagrams.cpp
    server/pairs.cpp
    server/server.cpp
    server/siblings.cpp
    server/tour.cpp
    settings.cpp
    suite.cpp)
target_link_libraries(core_bench PUBLIC core_seed core_device)
warpbench_embed_data(core_bench reference_results.json)
