warpbench_library(cuda_device core
    devices_job.cpp
    inventory.cpp
    nvml.cpp
    nvml_links.cpp
    nvml_properties.cpp
    sensors.cpp
    xid_log.cpp)
target_link_libraries(cuda_device PUBLIC core_device cuda_driver)
