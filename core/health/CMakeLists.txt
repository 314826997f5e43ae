warpbench_library(core_health core
    describe.cpp
    digest.cpp
    examination.cpp
    findings.cpp
    kind.cpp
    server.cpp
    settings.cpp)
target_link_libraries(core_health PUBLIC core_bench)
