warpbench_library(core_map core
    collector.cpp
    describe.cpp
    import.cpp
    kind.cpp
    map_job.cpp
    mapper.cpp
    pipeline.cpp
    preset_choice.cpp
    presets.cpp
    selection.cpp
    settings.cpp
    shares.cpp)
target_link_libraries(core_map PUBLIC core_align)
