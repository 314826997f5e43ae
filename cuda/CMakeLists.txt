warpbench_library(cuda_driver core
    driver/card.cpp
    driver/copier.cpp
    driver/driver.cpp
    driver/driver_library_${WARPBENCH_SYSTEM}.cpp
    driver/gpu.cpp
    driver/kernel_set.cpp
    driver/module.cpp)
target_link_libraries(cuda_driver PUBLIC core_base cuda_headers PRIVATE ${CMAKE_DL_LIBS})
set_property(SOURCE driver/kernel_set.cpp PROPERTY COMPILE_DEFINITIONS "WARPBENCH_KERNEL_SETS=${WARPBENCH_KERNEL_SETS}")

warpbench_library(cuda_primitives core
    primitives/primitives.cpp)
target_link_libraries(cuda_primitives PUBLIC cuda_driver)
warpbench_embed_kernels(cuda_primitives primitives/primitive_kernels.cu)

add_subdirectory(genome)
warpbench_add_kinds(cuda)
add_library(cuda_kinds INTERFACE)
target_link_libraries(cuda_kinds INTERFACE ${kind_libraries})

add_subdirectory(tracer)
if(WARPBENCH_HAS_BRIDGE)
    add_subdirectory(wine)
endif()
