# The Wine bridge's tests: Windows programs built with MinGW, and Linux libraries that say what reaches them.

find_program(WARPBENCH_MINGW x86_64-w64-mingw32-g++-posix)
find_program(WARPBENCH_DLLTOOL x86_64-w64-mingw32-dlltool)
if(NOT (WARPBENCH_HAS_BRIDGE AND WARPBENCH_BRIDGED_RUNTIMES STREQUAL "12;13" AND WARPBENCH_MINGW))
    add_test(NAME tst_bridge COMMAND ${CMAKE_COMMAND} -E echo "SKIP: it needs MinGW and the whole bridge.")
    set_tests_properties(tst_bridge PROPERTIES SKIP_REGULAR_EXPRESSION SKIP)
    return()
endif()

set(clients ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/clients)
file(MAKE_DIRECTORY ${clients})
add_custom_target(bridge_clients ALL)

function(warpbench_echo name version source cuda)
    add_library(echo_${name}_${version} SHARED fakes/${source})
    target_include_directories(echo_${name}_${version} SYSTEM PRIVATE
        ${WARPBENCH_CUDA_${cuda}_FOLDERS} ${WARPBENCH_NVML_INCLUDE_DIR})
    target_compile_options(echo_${name}_${version} PRIVATE -fno-sanitize=all)
    target_link_options(echo_${name}_${version} PRIVATE -fno-sanitize=all)
    set_target_properties(echo_${name}_${version} PROPERTIES OUTPUT_NAME ${name} SUFFIX .so.${version}
        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/fakes/echo)
    add_dependencies(bridge_clients echo_${name}_${version})
endfunction()

# Builds clients/NAME.exe, or for the name plugin a DLL, with the headers of one CUDA, importing from the DLLs that follow.
function(warpbench_client name source cuda)
    set(program ${clients}/${name}.exe)
    if(name STREQUAL plugin)
        set(program ${clients}/${name}.dll)
        set(kind -shared)
    endif()
    set(folders ${WARPBENCH_CUDA_${cuda}_FOLDERS} ${WARPBENCH_NVML_INCLUDE_DIR})
    list(TRANSFORM folders PREPEND -isystem)
    foreach(dll IN LISTS ARGN)
        list(APPEND imports ${name}.${dll}.a)
        list(APPEND making_imports COMMAND ${WARPBENCH_DLLTOOL} -d ${WARPBENCH_GENERATED}/${dll}.def -l ${name}.${dll}.a)
    endforeach()
    add_custom_command(OUTPUT ${program} ${making_imports}
        COMMAND ${WARPBENCH_MINGW} -std=c++20 -O1 -Wall -Wextra $<$<BOOL:${WARPBENCH_WERROR}>:-Werror> -static -s ${kind}
                -I${PROJECT_SOURCE_DIR} ${folders} -MD -MF ${name}.d -o ${program}
                ${PROJECT_SOURCE_DIR}/tests/${source} ${imports}
        DEPENDS bridge
        DEPFILE ${name}.d
        COMMENT "Building ${name} with MinGW"
        COMMAND_EXPAND_LISTS VERBATIM)
    target_sources(bridge_clients PRIVATE ${program})
endfunction()

warpbench_echo(cuda 1 echo_cuda.cpp 13)
warpbench_echo(nvidia-ml 1 echo_nvml.cpp 13)
warpbench_client(driver cuda/wine/driver_client_windows.cpp 13 nvcuda nvml)
warpbench_client(plugin cuda/wine/plugin_windows.cpp 13 nvcuda)
warpbench_client(call_cost benchmarks/call_cost.cpp 13)
foreach(cuda 12 13)
    warpbench_echo(cudart ${cuda} echo_cudart.cpp ${cuda})
    warpbench_client(runtime_${cuda} cuda/wine/runtime_client_windows.cpp ${cuda} cudart64_${cuda})
    warpbench_client(gpu_${cuda} cuda/wine/gpu_client_windows.cpp ${cuda} cudart64_${cuda})
endforeach()
add_custom_command(OUTPUT ${clients}/gpu.fatbin
    COMMAND ${WARPBENCH_NVCC} -arch=sm_75 -fatbin -o ${clients}/gpu.fatbin ${CMAKE_CURRENT_LIST_DIR}/gpu_client_kernels.cu
    DEPENDS cuda/wine/gpu_client_kernels.cu
    VERBATIM)
target_sources(bridge_clients PRIVATE ${clients}/gpu.fatbin)

warpbench_test(core/wine/tst_prefix.cpp LINK core_doctor NEEDS warpbench bridge_clients fake_cuda)
warpbench_test(cuda/wine/tst_bridge.cpp LINK core_trace LABELS wine fake-driver NEEDS warpbench bridge_clients)
target_compile_definitions(tst_bridge PRIVATE WARPBENCH_WHEELS="${WARPBENCH_RUNTIME_WHEELS}"
    WARPBENCH_DRIVER_STUB="${WARPBENCH_CUDA_INCLUDE_DIR}/../lib64/stubs/libcuda.so")
warpbench_test(cuda/wine/tst_gpu_bridge.cpp LINK core_trace cuda_driver LABELS gpu wine NEEDS warpbench bridge_clients)
warpbench_test(ui/trace/tst_bridge_card.cpp LINK ui_window LABELS wine fake-driver NEEDS warpbench bridge_clients)
