warpbench_library(core_device core
    concerns.cpp
    describe.cpp
    device.cpp
    digest.cpp
    links.cpp
    models.cpp
    peaks.cpp
    properties.cpp
    reading.cpp
    reading_views.cpp
    kind.cpp
    settings.cpp
    survey.cpp
    throttle.cpp
    xid.cpp)
target_link_libraries(core_device PUBLIC core_project core_report)
warpbench_embed_data(core_device device_properties.tsv gpu_models.tsv xids.tsv)
