# Finds what the Wine bridge is built from, and sets WARPBENCH_HAS_BRIDGE.

set(WARPBENCH_WINE_BRIDGE AUTO CACHE STRING "Build the Wine bridge: ON, OFF, or AUTO for wherever it can be")
set(WARPBENCH_RUNTIME_WHEELS ${user_cache}/warpbench/runtime-headers CACHE PATH
    "NVIDIA's unpacked wheels, with the headers of the CUDA runtimes that the toolkit lacks")
set(WARPBENCH_BRIDGE_FOLDER ${PROJECT_BINARY_DIR}/lib/warpbench/wine)
set(WARPBENCH_HAS_BRIDGE OFF)
if(WIN32 OR NOT WARPBENCH_WINE_BRIDGE)
    return()
endif()

find_program(WARPBENCH_WINEGCC winegcc)
find_path(WARPBENCH_WINE_INCLUDE_DIR winternl.h PATH_SUFFIXES wine/wine/windows wine/windows)

# A runtime's types differ between major versions, so each DLL needs its own headers. The last folder has crt/.
set(wheels ${WARPBENCH_RUNTIME_WHEELS}/nvidia)
set(WARPBENCH_CUDA_12_FOLDERS ${wheels}/cuda_runtime/include ${wheels}/cuda_profiler_api/include ${wheels}/cuda_nvcc/include)
set(WARPBENCH_CUDA_13_FOLDERS ${wheels}/cu13/include)
foreach(cuda 12 13)
    list(GET WARPBENCH_CUDA_${cuda}_FOLDERS 0 folder)
    if(NOT EXISTS ${folder} AND cuda EQUAL WARPBENCH_CUDA_MAJOR AND EXISTS ${WARPBENCH_CUDA_INCLUDE_DIR}/cudaProfiler.h)
        set(folder ${WARPBENCH_CUDA_INCLUDE_DIR})
        set(WARPBENCH_CUDA_${cuda}_FOLDERS ${folder})
    endif()
    if(EXISTS ${folder})
        list(APPEND WARPBENCH_BRIDGED_RUNTIMES ${cuda})
    endif()
endforeach()

if(WARPBENCH_WINEGCC AND WARPBENCH_WINE_INCLUDE_DIR AND WARPBENCH_BRIDGED_RUNTIMES AND
   CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    set(WARPBENCH_HAS_BRIDGE ON)
    message(STATUS "The Wine bridge will serve the runtimes of CUDA ${WARPBENCH_BRIDGED_RUNTIMES}")
elseif(WARPBENCH_WINE_BRIDGE STREQUAL AUTO)
    message(STATUS "The Wine bridge is left out: it needs winegcc, Wine's headers, all of CUDA's, and GCC for x86-64")
else()
    message(FATAL_ERROR "The Wine bridge needs winegcc, Wine's headers, all of CUDA's, and GCC for x86-64.")
endif()
