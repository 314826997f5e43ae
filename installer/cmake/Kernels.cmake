# Finds nvcc and the CUDA headers, and compiles kernels to embedded fatbins.
# CMake's own CUDA language support is not used: it wants to link the CUDA runtime.

if(DEFINED ENV{XDG_CACHE_HOME})
    set(user_cache $ENV{XDG_CACHE_HOME})
else()
    set(user_cache $ENV{HOME}/.cache)
endif()
find_program(WARPBENCH_NVCC nvcc REQUIRED
    HINTS ${CUDAToolkit_ROOT} ${user_cache}/warpbench/cuda/nvidia/cu13 ENV CUDA_HOME ENV CUDA_PATH
    PATHS /usr/local/cuda
    PATH_SUFFIXES bin)
file(REAL_PATH ${WARPBENCH_NVCC} nvcc_path)
cmake_path(GET nvcc_path PARENT_PATH nvcc_folder)
# The headers serve both systems, so a build for Windows takes this machine's.
find_path(WARPBENCH_CUDA_INCLUDE_DIR cuda.h REQUIRED NO_CMAKE_FIND_ROOT_PATH
    HINTS ${nvcc_folder}/../include ${nvcc_folder}/../targets/x86_64-linux/include)
find_path(WARPBENCH_NVML_INCLUDE_DIR nvml.h REQUIRED NO_CMAKE_FIND_ROOT_PATH
    HINTS ${WARPBENCH_CUDA_INCLUDE_DIR} ${user_cache}/warpbench/nvml/nvidia/cu13/include)

add_library(cuda_headers INTERFACE)
target_include_directories(cuda_headers SYSTEM INTERFACE ${WARPBENCH_CUDA_INCLUDE_DIR} ${WARPBENCH_NVML_INCLUDE_DIR})

set(WARPBENCH_GPU_ARCHITECTURES "" CACHE STRING "GPU generations to embed, such as 86;90. Empty means all")
set(WARPBENCH_CUDA_12_NVCC "" CACHE FILEPATH "A second compiler, whose kernels serve older drivers and GPUs")

# Describes one compiler's kernels in kernels_CUDA_{nvcc,flags,oldest}, and adds CUDA to kernel_sets.
function(warpbench_add_kernel_set nvcc)
    execute_process(COMMAND ${nvcc} --version OUTPUT_VARIABLE banner COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "release ([0-9]+)" release "${banner}")
    set(cuda ${CMAKE_MATCH_1})
    if(cuda LESS 12)
        message(FATAL_ERROR "${nvcc} is of CUDA ${cuda}, and Warpbench needs 12.0 or later.")
    elseif(cuda IN_LIST kernel_sets)
        return()
    endif()

    set(architectures ${WARPBENCH_GPU_ARCHITECTURES})
    if(NOT architectures)
        execute_process(COMMAND ${nvcc} --list-gpu-code OUTPUT_VARIABLE codes COMMAND_ERROR_IS_FATAL ANY)
        string(REGEX MATCHALL "[0-9]+" architectures "${codes}")
        list(FILTER architectures EXCLUDE REGEX "^(5.|62|72|101)$") # Maxwell, and chips that only Arm boards have.
        list(REMOVE_DUPLICATES architectures)
    endif()
    list(SORT architectures COMPARE NATURAL)
    list(GET architectures 0 oldest)

    # Machine code for each generation, and PTX that any later card can compile. Turing's is the oldest that
    # uses tensor cores as they do.
    foreach(architecture IN LISTS architectures)
        set(portable compute_${architecture})
        if(architecture GREATER_EQUAL 75)
            break()
        endif()
    endforeach()
    set(flags -std=c++20 -O3 -I${PROJECT_SOURCE_DIR} --threads 0 -Wno-deprecated-gpu-targets
        -gencode=arch=${portable},code=${portable})
    list(TRANSFORM architectures REPLACE ^90$ 90a) # Every 9.0 card runs it, and only it has wgmma.
    foreach(architecture IN LISTS architectures)
        list(APPEND flags -gencode=arch=compute_${architecture},code=sm_${architecture})
    endforeach()
    if(WARPBENCH_WERROR)
        list(APPEND flags -Werror all-warnings)
    endif()

    set(kernels_${cuda}_nvcc ${nvcc} PARENT_SCOPE)
    set(kernels_${cuda}_flags ${flags} PARENT_SCOPE)
    set(kernels_${cuda}_oldest ${oldest} PARENT_SCOPE)
    set(kernel_sets ${kernel_sets} ${cuda} PARENT_SCOPE)
endfunction()

foreach(nvcc ${WARPBENCH_NVCC} ${WARPBENCH_CUDA_12_NVCC})
    warpbench_add_kernel_set(${nvcc})
endforeach()
list(GET kernel_sets 0 WARPBENCH_CUDA_MAJOR)
set(WARPBENCH_NVCC_FLAGS ${kernels_${WARPBENCH_CUDA_MAJOR}_flags})
foreach(cuda IN LISTS kernel_sets)
    string(APPEND WARPBENCH_KERNEL_SETS "{${cuda},${kernels_${cuda}_oldest}},")
endforeach()

# Embeds each NAME.cu in TARGET, once for each compiler, as the resource :/kernels/CUDA/NAME.fatbin.
function(warpbench_embed_kernels target)
    foreach(cuda IN LISTS kernel_sets)
        file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${cuda})
        foreach(source IN LISTS ARGN)
            cmake_path(GET source STEM name)
            set(fatbin ${CMAKE_CURRENT_BINARY_DIR}/${cuda}/${name}.fatbin)
            add_custom_command(OUTPUT ${fatbin}
                COMMAND ${kernels_${cuda}_nvcc} ${kernels_${cuda}_flags} -fatbin -MD -MF ${fatbin}.d -o ${fatbin}
                        ${CMAKE_CURRENT_SOURCE_DIR}/${source}
                DEPENDS ${source}
                DEPFILE ${fatbin}.d
                COMMENT "Compiling kernels ${source} with CUDA ${cuda}"
                VERBATIM)
            list(APPEND fatbins ${fatbin})
        endforeach()
    endforeach()
    qt_add_resources(${target} ${target}_kernels PREFIX /kernels BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${fatbins}
        OPTIONS --no-compress)
endfunction()
