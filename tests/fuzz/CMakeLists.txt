warpbench_library(fuzz_targets core
    align_targets.cpp
    doctor_targets.cpp
    kernel_targets.cpp
    mutation.cpp
    run_targets.cpp
    saved_run.cpp
    target.cpp
    trace_targets.cpp)
target_link_libraries(fuzz_targets PUBLIC core_remote test_support)
set_property(SOURCE doctor_targets.cpp PROPERTY COMPILE_DEFINITIONS
    WARPBENCH_FATBIN="${PROJECT_BINARY_DIR}/cuda/health/${WARPBENCH_CUDA_MAJOR}/pattern_kernels.fatbin")
add_dependencies(fuzz_targets cuda_health fake_cupti)

warpbench_test(tst_fuzz.cpp LINK fuzz_targets)
warpbench_test(tst_fuzz_plots.cpp LINK fuzz_targets ui_report)

# It links only with the preset 'sanitize'.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer.cpp)
target_link_libraries(fuzzer PRIVATE fuzz_targets -fsanitize=fuzzer)
