# What every package holds. The system's own folder adds the rest, and says how to pack it.

set(WARPBENCH_CUPTI_WHEELS "" CACHE PATH "NVIDIA's unpacked wheels of CUPTI 13 and 12, to ship with the tracer")
set(WARPBENCH_NVRTC_WHEELS "" CACHE PATH "NVIDIA's unpacked wheels of NVRTC 13, the runtime and CCCL, for the kernel lab")

set(documents share/doc/warpbench)
install(TARGETS warpbench warpbench-gui RUNTIME DESTINATION bin)
install(TARGETS warpbench-tracer LIBRARY DESTINATION lib/warpbench)
install(FILES ../README.md ../CHANGELOG.md ../LICENSE ../NOTICES.md DESTINATION ${documents})
install(DIRECTORY ../docs DESTINATION ${documents})
# The tables that the manual links to.
install(DIRECTORY ../resources/doctor DESTINATION ${documents}/resources)
install(FILES ../resources/device_properties.tsv ../resources/gpu_models.tsv ../resources/gpu_peaks.tsv
    ../resources/reference_results.json ../resources/xids.tsv DESTINATION ${documents}/resources)
file(GLOB example_kernels ${PROJECT_SOURCE_DIR}/resources/kernels/*.cu)
install(FILES ${PROJECT_SOURCE_DIR}/resources/example.wbproj ${example_kernels} DESTINATION ${documents}/examples)
install(FILES ${PROJECT_SOURCE_DIR}/cuda/tracer/LICENSE DESTINATION ${documents}/licences RENAME tracer.txt)

# A library of headers has its notice at the top of each.
function(warpbench_install_notice name header)
    find_file(${name}_HEADER ${header} REQUIRED NO_CMAKE_FIND_ROOT_PATH HINTS ${ARGN} PATH_SUFFIXES cccl)
    file(READ ${${name}_HEADER} text)
    string(FIND "${text}" "\n#" end)
    string(SUBSTRING "${text}" 0 ${end} text)
    file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/${name}.txt "${text}")
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.txt DESTINATION ${documents}/licences)
endfunction()
warpbench_install_notice(cub cub/block/block_scan.cuh ${WARPBENCH_CUDA_INCLUDE_DIR})
warpbench_install_notice(nvtx nvtx3/nvToolsExt.h ${WARPBENCH_NVTX_INCLUDE_DIR})

# NVIDIA allows CUPTI to be shipped unchanged inside an application, for that application's use alone.
if(WARPBENCH_CUPTI_WHEELS)
    set(wheels ${WARPBENCH_CUPTI_WHEELS}/nvidia)
    file(GLOB cupti_13 ${wheels}/cu13/lib/libcupti.so.* ${wheels}/cu13/bin/x86_64/cupti64_*.dll)
    file(GLOB cupti_12 ${wheels}/cuda_cupti/lib/libcupti.so.* ${wheels}/cuda_cupti/bin/cupti64_*.dll)
    file(GLOB licence ${WARPBENCH_CUPTI_WHEELS}/nvidia_cuda_cupti-*/licenses/License.txt)
    if(NOT (cupti_13 AND cupti_12 AND licence))
        message(FATAL_ERROR "${WARPBENCH_CUPTI_WHEELS} does not hold both of CUPTI's wheels.")
    endif()
    install(FILES ${cupti_13} DESTINATION lib/warpbench)
    install(FILES ${cupti_12} DESTINATION lib/warpbench/cuda-12)
    install(FILES ${licence} DESTINATION ${documents}/licences RENAME nvidia-cuda.txt)
endif()

# The same goes for NVRTC and a few of the toolkit's headers. CCCL is free software.
if(WARPBENCH_NVRTC_WHEELS)
    set(wheels ${WARPBENCH_NVRTC_WHEELS}/nvidia/cu13)
    file(GLOB nvrtc ${wheels}/lib/libnvrtc*.so.* ${wheels}/bin/x86_64/nvrtc*.dll)
    list(FILTER nvrtc EXCLUDE REGEX "\\.alt\\.")
    file(GLOB headers ${wheels}/include/cuda_fp16.h* ${wheels}/include/cuda_bf16.h* ${wheels}/include/cuda_fp8.h*)
    if(NOT (nvrtc AND headers))
        message(FATAL_ERROR "${WARPBENCH_NVRTC_WHEELS} does not hold the wheels of NVRTC, the runtime and CCCL.")
    endif()
    install(FILES ${nvrtc} DESTINATION lib/warpbench/nvrtc/lib)
    install(FILES ${headers} DESTINATION lib/warpbench/nvrtc/include)
    install(DIRECTORY ${wheels}/include/cccl DESTINATION lib/warpbench/nvrtc/include)
endif()

# Debian's notices point to these for the full texts.
file(GLOB common_licences /usr/share/common-licenses/*-[0-9]* /usr/share/common-licenses/BSD)

set(CPACK_THREADS 0)
set(CPACK_STRIP_FILES ON)
if(WIN32)
    add_subdirectory(windows)
else()
    add_subdirectory(linux)
endif()
