# The library that is loaded into traced programs. It uses no Qt, and is under the MIT licence.

add_library(warpbench-tracer MODULE
    argument_text.cpp
    call_recorder.cpp
    capture_range.cpp
    cupti_library.cpp
    gpu_recorder.cpp
    injection.cpp
    launch/cubin_symbols.cpp
    launch/launch_call.cpp
    launch/launch_dump.cpp
    launch/launch_watch.cpp
    launch/memory_dump.cpp
    launch/program_facts.cpp
    library_watch.cpp
    local_memory.cpp
    nvtx_recorder.cpp
    raw_writer.cpp
    system_${WARPBENCH_SYSTEM}.cpp
    ${PROJECT_SOURCE_DIR}/core/base/demangled.cpp
    ${WARPBENCH_GENERATED}/decoders.cpp)
add_dependencies(warpbench-tracer generated)
set_source_files_properties(${WARPBENCH_GENERATED}/decoders.cpp PROPERTIES
    GENERATED ON
    COMPILE_OPTIONS "$<IF:$<CXX_COMPILER_ID:MSVC>,/w,-Os;-w;-fno-lto>")
set_target_properties(warpbench-tracer PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/warpbench)
target_link_libraries(warpbench-tracer PRIVATE cupti_headers Threads::Threads ${CMAKE_DL_LIBS})

# The program may have another C++ runtime, so this brings its own and shows it to nobody. No sanitizer's
# runtime can be loaded late.
if(WIN32)
    target_sources(warpbench-tracer PRIVATE exports.def)
    set_target_properties(warpbench-tracer PROPERTIES PREFIX "" MSVC_RUNTIME_LIBRARY MultiThreaded)
    target_link_options(warpbench-tracer PRIVATE $<$<BOOL:${MINGW}>:-static>)
    warpbench_describe_program(warpbench-tracer "Warpbench tracer")
else()
    target_sources(warpbench-tracer PRIVATE bridge_recorder.cpp)
    target_compile_options(warpbench-tracer PRIVATE -fno-sanitize=all -flto -fno-semantic-interposition)
    target_link_options(warpbench-tracer PRIVATE -fno-sanitize=all -flto -static-libstdc++
        LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:--gc-sections LINKER:-z,nodelete LINKER:-z,defs)
endif()
