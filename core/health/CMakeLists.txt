warpbench_library(core_health core
    describe.cpp
    digest.cpp
    findings.cpp
    kind.cpp
    settings.cpp)
target_link_libraries(core_health PUBLIC core_device)
