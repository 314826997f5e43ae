warpbench_library(core_kernel core
    capture/capture.cpp
    capture/capture_file.cpp
    capture/skeleton.cpp
    counters/bound.cpp
    counters/counters.cpp
    describe.cpp
    describe_capture.cpp
    describe_counters.cpp
    describe_measurement.cpp
    describe_tuning.cpp
    digest.cpp
    experiment/arrays.cpp
    experiment/experiment.cpp
    experiment/expression.cpp
    experiment/space.cpp
    experiment/t1.cpp
    experiment/value.cpp
    jobs.cpp
    kind.cpp
    lab.cpp
    job_files.cpp
    problem.cpp
    settings.cpp
    source/build.cpp
    source/declarations.cpp
    source/device_code.cpp
    source/listing.cpp
    source/occupancy.cpp
    source/signature.cpp
    source/sources.cpp
    toolkit.cpp
    tuning/journal.cpp
    tuning/replay.cpp
    tuning/search.cpp
    tuning/tuning.cpp)
target_link_libraries(core_kernel PUBLIC core_device core_output PRIVATE simdjson::simdjson)
warpbench_embed_data(core_kernel kernels/prelude.cuh)
