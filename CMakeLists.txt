cmake_minimum_required(VERSION 3.25)
project(Warpbench VERSION 0.1.0 LANGUAGES CXX)

option(WARPBENCH_WERROR "Treat compiler warnings as errors" OFF)
option(BUILD_TESTING "Build the tests and benchmarks" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/installer/cmake)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets PrintSupport OPTIONAL_COMPONENTS DBus)
find_package(QCustomPlotQt6 REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
# Not every distribution gives these two a CMake package.
foreach(name xxhash zstd)
    find_path(${name}_INCLUDE_DIR ${name}.h REQUIRED)
    find_library(${name}_LIBRARY ${name} REQUIRED)
    add_library(${name}::${name} UNKNOWN IMPORTED)
    set_target_properties(${name}::${name} PROPERTIES
        IMPORTED_LOCATION ${${name}_LIBRARY}
        INTERFACE_INCLUDE_DIRECTORIES ${${name}_INCLUDE_DIR})
endforeach()
include(Kernels)

if(MSVC)
    add_compile_options(/W4 /utf-8 $<$<BOOL:${WARPBENCH_WERROR}>:/WX>)
else()
    add_compile_options(-Wall -Wextra $<$<BOOL:${WARPBENCH_WERROR}>:-Werror>)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        add_compile_options(-mpopcnt) # The index counts bits on every look-up.
    endif()
endif()
include_directories(${PROJECT_SOURCE_DIR})

add_subdirectory(core)
add_subdirectory(cuda)
add_subdirectory(ui)
add_subdirectory(app)
if(LINUX)
    add_subdirectory(installer)
endif()

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
