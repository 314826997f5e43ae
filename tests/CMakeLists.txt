find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

# Tests take longer to optimise than that would save. With MinGW, a program that mixes two levels can run wrongly.
if(NOT WIN32)
    add_compile_options($<$<CONFIG:Release>:-O1>)
endif()

warpbench_library(test_support core
    support/brute_force.cpp
    support/extension_cases.cpp
    support/match_case.cpp
    support/matcher_checks.cpp
    support/program.cpp
    support/recorded.cpp
    support/scratch.cpp
    support/system_${WARPBENCH_SYSTEM}.cpp
    support/toolchain.cpp)
target_link_libraries(test_support PUBLIC core_align Qt6::Test PRIVATE ZLIB::ZLIB)
set_property(SOURCE support/recorded.cpp PROPERTY COMPILE_DEFINITIONS WARPBENCH_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

if(NOT WIN32)
    add_library(qt_order STATIC EXCLUDE_FROM_ALL support/qt_order.cpp)
    target_compile_options(qt_order PRIVATE -fno-sanitize=all)
    target_link_libraries(qt_order PRIVATE Qt6::Core)
    set(posting _ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv)
    target_link_options(qt_order INTERFACE LINKER:--undefined=__wrap_${posting} LINKER:--wrap=${posting})
    if(CMAKE_CXX_FLAGS_DEBUG MATCHES "sanitize=thread")
        target_link_libraries(core_base INTERFACE qt_order)
    endif()
endif()

add_library(fake_gpus STATIC fakes/fake_gpus.cpp)
target_link_libraries(fake_gpus PUBLIC Qt6::Core)
target_compile_definitions(fake_gpus PRIVATE WARPBENCH_GPU_PROFILES="${CMAKE_CURRENT_SOURCE_DIR}/data/gpu-profiles.json")
set_target_properties(fake_gpus PROPERTIES POSITION_INDEPENDENT_CODE ON)
add_library(fake_cuda SHARED fakes/fake_clock.cpp fakes/fake_cuda.cpp fakes/fake_kernels.cpp)
target_link_libraries(fake_cuda PRIVATE cuda_expected cuda_headers fake_gpus)
add_library(fake_nvml SHARED fakes/fake_nvml.cpp fakes/fake_nvml_links.cpp)
target_link_libraries(fake_nvml PRIVATE cuda_headers fake_gpus)
add_library(fake_cupti SHARED fakes/fake_cupti.cpp)
target_link_libraries(fake_cupti PRIVATE cupti_headers)
set_target_properties(fake_cuda fake_nvml fake_cupti PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/fakes
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/fakes
    WINDOWS_EXPORT_ALL_SYMBOLS ON
    PREFIX lib)
if(WIN32)
    target_sources(fake_cuda PRIVATE fakes/fake_presence_windows.cpp)
    target_sources(fake_nvml PRIVATE fakes/fake_presence_windows.cpp)
    set_target_properties(fake_cuda PROPERTIES OUTPUT_NAME nvcuda PREFIX "")
    set_target_properties(fake_nvml PROPERTIES OUTPUT_NAME nvml PREFIX "")
else()
    set_target_properties(fake_cuda PROPERTIES OUTPUT_NAME cuda SOVERSION 1)
    set_target_properties(fake_nvml PROPERTIES OUTPUT_NAME nvidia-ml SOVERSION 1)
endif()
add_dependencies(fake_cuda fake_nvml)

# The program as a package has it, which also takes GPUs that this build's compiler has dropped. For the fake driver.
add_executable(warpbench_for_all_gpus $<TARGET_OBJECTS:warpbench> ${PROJECT_SOURCE_DIR}/cuda/driver/kernel_set.cpp)
target_compile_definitions(warpbench_for_all_gpus PRIVATE "WARPBENCH_KERNEL_SETS={${WARPBENCH_CUDA_MAJOR},60}")
target_link_libraries(warpbench_for_all_gpus PRIVATE core_remote cuda_kinds)

add_executable(fake_program fakes/fake_program.cpp ${PROJECT_SOURCE_DIR}/cuda/tracer/system_${WARPBENCH_SYSTEM}.cpp)
target_link_libraries(fake_program PRIVATE cupti_headers Threads::Threads ${CMAKE_DL_LIBS})
add_dependencies(fake_program fake_cupti)

# A program that links the CUDA runtime statically, as most that are traced do.
function(warpbench_cuda_program source)
    cmake_path(GET source STEM name)
    set(program ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name})
    add_custom_command(OUTPUT ${program}
        COMMAND ${WARPBENCH_NVCC} -std=c++20 -O2 -arch=sm_75 -I${WARPBENCH_NVTX_INCLUDE_DIR}
                -L${WARPBENCH_CUDA_INCLUDE_DIR}/../lib -o ${program} ${CMAKE_CURRENT_SOURCE_DIR}/${source}
        DEPENDS ${source}
        VERBATIM)
    add_custom_target(${name}_program ALL DEPENDS ${program})
endfunction()

# One Qt Test program from FOLDER/tst_NAME.cpp. A skip in initTestCase() is reported as a skip, never a pass.
function(warpbench_test source)
    cmake_parse_arguments(TEST "" "" "LINK;LABELS;NEEDS" ${ARGN})
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    target_link_libraries(${name} PRIVATE test_support ${TEST_LINK})
    if(TEST_LINK MATCHES "ui_")
        warpbench_use_precompiled(plots ${name})
    else()
        warpbench_use_precompiled(core ${name})
    endif()
    add_dependencies(${name} test_support ${TEST_NEEDS})
    if(fake_cuda IN_LIST TEST_NEEDS)
        list(APPEND TEST_LABELS fake-driver)
    endif()
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES
        LABELS "${TEST_LABELS}"
        TIMEOUT 900
        SKIP_REGULAR_EXPRESSION "SKIP +: [A-Za-z]+::initTestCase"
        ENVIRONMENT "QT_QPA_PLATFORM=offscreen;XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache;WARPBENCH_DATA=${CMAKE_CURRENT_BINARY_DIR}/data;XDG_CONFIG_HOME=${CMAKE_CURRENT_BINARY_DIR}/config")
endfunction()

warpbench_test(app/tst_command_line.cpp NEEDS warpbench-gui)
warpbench_test(app/tst_doctor_command.cpp NEEDS warpbench fake_cuda)
warpbench_test(app/tst_gpu_commands.cpp LINK cuda_driver NEEDS warpbench fake_cuda)
warpbench_test(app/tst_gpu_profiles.cpp LINK core_kinds NEEDS warpbench_for_all_gpus fake_cuda)
target_compile_definitions(tst_gpu_profiles PRIVATE WARPBENCH_FOR_ALL_GPUS="$<TARGET_FILE:warpbench_for_all_gpus>")
warpbench_test(app/tst_gpu_server.cpp NEEDS warpbench-gui fake_cuda)
warpbench_test(app/tst_limits.cpp LINK core_trace NEEDS warpbench)
warpbench_test(app/tst_partial_work.cpp NEEDS warpbench)
warpbench_test(app/tst_project_commands.cpp NEEDS warpbench-gui)
warpbench_test(app/tst_slips.cpp NEEDS warpbench-gui)
warpbench_test(app/tst_system.cpp LINK core_trace NEEDS warpbench-gui fake_program)
warpbench_test(app/tst_trace_command.cpp LINK core_trace NEEDS warpbench fake_cuda fake_program)
target_compile_definitions(tst_trace_command PRIVATE WARPBENCH_CUDA_MAJOR=${WARPBENCH_CUDA_MAJOR})
warpbench_test(core/align/tst_extension.cpp)
warpbench_test(core/align/tst_gapped.cpp)
warpbench_test(core/align/tst_input.cpp)
warpbench_test(core/align/tst_matching.cpp)
warpbench_test(core/align/tst_pages.cpp)
warpbench_test(core/align/tst_result.cpp)
warpbench_test(core/align/tst_view.cpp)
warpbench_test(core/base/tst_base.cpp)
warpbench_test(core/base/tst_secrets.cpp)
warpbench_test(core/bench/tst_bench.cpp LINK core_bench)
warpbench_test(core/device/tst_device.cpp LINK core_device)
target_compile_definitions(tst_device PRIVATE WARPBENCH_CUDA_H="${WARPBENCH_CUDA_INCLUDE_DIR}/cuda.h")
warpbench_test(core/doctor/tst_logs.cpp LINK core_doctor)
warpbench_test(core/health/tst_health.cpp LINK core_health)
warpbench_test(core/job/tst_worker.cpp NEEDS warpbench)
warpbench_test(core/kernel/tst_experiment.cpp LINK core_kernel)
warpbench_test(core/kinds/tst_comparison.cpp LINK core_kinds)
warpbench_test(core/kinds/tst_nodes.cpp LINK core_kinds)
warpbench_test(core/kinds/tst_released_projects.cpp LINK core_kinds)
warpbench_test(core/kinds/tst_rerun.cpp LINK core_kinds NEEDS warpbench fake_cuda fake_program)
warpbench_test(core/kinds/tst_sharing.cpp LINK core_kinds NEEDS warpbench-gui)
warpbench_test(core/map/tst_map.cpp LINK core_map NEEDS warpbench)
warpbench_test(core/map/tst_pieces.cpp LINK core_map)
warpbench_test(core/project/tst_damage.cpp NEEDS warpbench)
warpbench_test(core/project/tst_durability.cpp LINK SQLite::SQLite3 NEEDS warpbench)
warpbench_test(core/project/tst_project.cpp)
warpbench_test(core/remote/tst_slurm_resources.cpp LINK core_remote)
warpbench_test(core/remote/tst_target.cpp LINK core_remote NEEDS warpbench)
warpbench_test(core/report/tst_anonymiser.cpp)
warpbench_test(core/trace/tst_advice.cpp LINK core_trace)
warpbench_test(core/trace/tst_exchange.cpp LINK core_trace)
warpbench_test(core/trace/tst_steps.cpp LINK core_trace)
warpbench_test(core/trace/tst_trace.cpp LINK core_trace)
warpbench_test(core/variants/tst_genes.cpp NEEDS warpbench)
warpbench_test(core/variants/tst_variants.cpp NEEDS warpbench)
warpbench_test(cuda/align/tst_extension_lanes.cpp LINK cuda_align NEEDS fake_cuda)
target_compile_definitions(tst_extension_lanes PRIVATE WARPBENCH_FAKE_CUDA="$<TARGET_FILE:fake_cuda>")
warpbench_test(cuda/align/tst_gpu_matching.cpp LINK cuda_align LABELS gpu)
warpbench_test(cuda/bench/tst_expected.cpp LINK cuda_expected)
warpbench_test(cuda/bench/tst_gpu_benchmarks.cpp LINK cuda_health LABELS gpu)
warpbench_test(cuda/driver/tst_driver_failures.cpp NEEDS warpbench fake_cuda)
warpbench_test(cuda/driver/tst_kernel_sets.cpp LINK cuda_driver NEEDS warpbench fake_cuda)
warpbench_test(cuda/kernel/tst_gpu_lab.cpp LINK cuda_driver LABELS gpu NEEDS warpbench)
warpbench_test(cuda/map/tst_gpu_mapping.cpp LINK cuda_map LABELS gpu NEEDS warpbench)
warpbench_test(cuda/primitives/tst_primitives.cpp LINK cuda_primitives LABELS gpu)
warpbench_test(ui/align/tst_align_widgets.cpp LINK ui_align)
warpbench_test(ui/doctor/tst_doctor_page.cpp LINK ui_window NEEDS warpbench fake_cuda)
warpbench_test(ui/device/tst_gpu_pages.cpp LINK ui_window NEEDS warpbench fake_cuda)
warpbench_test(ui/window/tst_design.cpp LINK ui_window NEEDS warpbench fake_cuda)
warpbench_test(ui/window/tst_project_window.cpp LINK ui_window NEEDS warpbench-gui)
warpbench_test(ui/trace/tst_trace_page.cpp LINK ui_window NEEDS warpbench fake_cuda fake_program)
warpbench_test(ui/window/tst_settings.cpp LINK ui_window)
warpbench_test(ui/window/tst_window.cpp LINK ui_window NEEDS warpbench)
add_subdirectory(fuzz)

if(WIN32)
    warpbench_test(app/tst_programs_windows.cpp LINK core_doctor LABELS wine NEEDS warpbench-gui fake_cuda fake_program)
    warpbench_test(core/doctor/tst_machines_windows.cpp LINK core_doctor LABELS wine NEEDS fake_cuda)
    set_tests_properties(tst_machines_windows PROPERTIES RUN_SERIAL ON) # Any other doctor would see its cards.
else() # These compare with Linux's own compilers and tools.
    warpbench_cuda_program(cuda/tracer/known_calls.cu)
    warpbench_cuda_program(cuda/tracer/slow_program.cu)
    warpbench_test(app/tst_kernel_command.cpp NEEDS warpbench)
    target_compile_definitions(tst_kernel_command PRIVATE WARPBENCH_NVCC="${WARPBENCH_NVCC}"
        WARPBENCH_EXAMPLES="${PROJECT_SOURCE_DIR}/resources/kernels")
    warpbench_test(app/tst_mummer3.cpp NEEDS warpbench)
    warpbench_test(app/tst_nucmer.cpp NEEDS warpbench)
    warpbench_library(test_servers core support/servers.cpp)
    target_link_libraries(test_servers PUBLIC test_support)
    warpbench_test(app/tst_slurm.cpp LINK test_servers NEEDS warpbench fake_cuda)
    warpbench_test(app/tst_ssh.cpp LINK core_trace test_servers NEEDS warpbench fake_cuda fake_program)
    if(NOT CMAKE_CXX_FLAGS_DEBUG MATCHES sanitize) # A sanitizer needs more addresses than it allows.
        warpbench_test(core/base/tst_process_limits.cpp NEEDS warpbench)
    endif()
    warpbench_test(core/doctor/tst_binaries.cpp LINK core_doctor)
    target_compile_definitions(tst_binaries PRIVATE WARPBENCH_NVCC="${WARPBENCH_NVCC}")
    warpbench_test(core/doctor/tst_loaders.cpp LINK core_doctor)
    warpbench_test(core/doctor/tst_machines.cpp LINK core_doctor)
    warpbench_test(cuda/device/tst_gpu_properties.cpp LINK cuda_device LABELS gpu)
    warpbench_test(cuda/tracer/tst_gpu_tracing.cpp LINK core_trace cuda_driver LABELS gpu
        NEEDS warpbench known_calls_program slow_program_program)
    warpbench_test(ui/kernel/tst_kernel_page.cpp LINK ui_window NEEDS warpbench)
    warpbench_test(ui/window/tst_ssh_slurm_window.cpp LINK test_servers ui_window NEEDS warpbench fake_cuda)
    add_library(fake_full_disk MODULE fakes/fake_full_disk_posix.cpp)
    target_compile_options(fake_full_disk PRIVATE -fno-sanitize=all) # Traced programs inherit it.
    warpbench_test(ui/window/tst_faults.cpp LINK ui_window NEEDS warpbench fake_cuda fake_full_disk fake_program)
    target_compile_definitions(tst_faults PRIVATE WARPBENCH_FULL_DISK="$<TARGET_FILE:fake_full_disk>")
    warpbench_test(ui/window/tst_walks.cpp LINK ui_window NEEDS warpbench-gui fake_cuda fake_program)
    include(cuda/wine/Bridge.cmake)
    add_subdirectory(benchmarks)
endif()
