warpbench_library(cuda_capture core study.cpp)
target_link_libraries(cuda_capture PUBLIC core_capture cuda_kernel)
