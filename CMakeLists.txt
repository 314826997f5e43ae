cmake_minimum_required(VERSION 3.25)
project(Warpbench VERSION 0.1.0 LANGUAGES CXX)

option(WARPBENCH_WERROR "Treat compiler warnings as errors" OFF)
option(BUILD_TESTING "Build the tests and benchmarks" ON)

# The kinds of job, in the order of the help and of the window's pages. docs/architecture.md says what each one brings.
set(WARPBENCH_KINDS align map variants device bench health trace doctor)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/installer/cmake)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets PrintSupport)
find_package(Qt6DBus QUIET)
find_package(simdjson 3 REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
# Not every distribution gives these a CMake package.
set(qcustomplot_names QCustomPlotQt6 qcustomplot-qt6 qcustomplot2)
set(hts_header htslib/hts.h)
foreach(name archive hts qcustomplot xxhash zstd)
    find_path(${name}_INCLUDE_DIR NAMES ${${name}_header} ${name}.h REQUIRED)
    find_library(${name}_LIBRARY NAMES ${${name}_names} ${name} REQUIRED)
    add_library(${name}::${name} UNKNOWN IMPORTED)
    set_target_properties(${name}::${name} PROPERTIES
        IMPORTED_LOCATION ${${name}_LIBRARY}
        INTERFACE_INCLUDE_DIRECTORIES ${${name}_INCLUDE_DIR})
endforeach()
target_link_libraries(qcustomplot::qcustomplot INTERFACE Qt6::PrintSupport)
target_compile_definitions(qcustomplot::qcustomplot INTERFACE QCUSTOMPLOT_USE_LIBRARY)
include(Kernels)
include(Cupti)
include(WindowsResources)
include(Wine)

# What differs between the systems is in pairs of files, NAME_posix.cpp and NAME_windows.cpp.
if(WIN32)
    set(WARPBENCH_SYSTEM windows)
    add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00 _CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS)
else()
    set(WARPBENCH_SYSTEM posix)
endif()

if(MSVC)
    add_compile_options(/W4 /utf-8 /bigobj /Zc:preprocessor $<$<BOOL:${WARPBENCH_WERROR}>:/WX>)
else()
    add_compile_options(-Wall -Wextra $<$<BOOL:${WARPBENCH_WERROR}>:-Werror>)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        add_compile_options(-mpopcnt) # The index counts bits on every look-up.
    endif()
endif()
include_directories(${PROJECT_SOURCE_DIR})
include(Precompiled)
include(Registry)
include(Stages)

add_subdirectory(core)
add_subdirectory(cuda)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(installer)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
