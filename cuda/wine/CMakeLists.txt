# The Wine bridge: Linux libraries that Wine loads as DLLs. They use no Qt, and are under the MIT licence.

add_library(bridge_settings INTERFACE)
target_compile_options(bridge_settings INTERFACE -fno-sanitize=all -fvisibility=hidden -ffunction-sections)

add_library(bridge_common OBJECT call.cpp library.cpp missing_exports.cpp wine_api.cpp ../tracer/argument_text.cpp)
target_link_libraries(bridge_common PRIVATE bridge_settings cuda_headers)
target_include_directories(bridge_common SYSTEM PRIVATE ${WARPBENCH_WINE_INCLUDE_DIR})

# Makes lib/warpbench/wine/NAME.dll.so from API.h and API.cpp, the headers in FOLDERS, and any other SOURCES.
function(warpbench_bridge_library name api)
    cmake_parse_arguments(DLL "" "" "FOLDERS;SOURCES;COMPILER_HEADERS" ${ARGN})
    set(stem ${WARPBENCH_GENERATED}/${name})
    set(generator ${PROJECT_SOURCE_DIR}/cuda/generate)
    list(TRANSFORM DLL_FOLDERS PREPEND -I OUTPUT_VARIABLE include_flags)
    add_custom_command(OUTPUT ${stem}.cpp ${stem}.def
        COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -w -E -P -xc++ -MD -MF ${stem}.d -MT ${stem}.cpp -I${PROJECT_SOURCE_DIR}
                ${include_flags} -o ${stem}.i ${CMAKE_CURRENT_SOURCE_DIR}/${api}.h
        COMMAND Python3::Interpreter -B ${generator}/bridge.py ${api} ${stem} ${stem}.i ${WARPBENCH_GENERATED}/cupti.i
                ${DLL_COMPILER_HEADERS}
        DEPENDS generated ${generator}/bridge.py ${generator}/bridge_rules.py ${generator}/cuda_headers.py
                ${generator}/decoders.py
        DEPFILE ${stem}.d
        COMMENT "Generating ${name}.dll from CUDA's headers"
        VERBATIM)
    set_source_files_properties(${stem}.cpp PROPERTIES COMPILE_OPTIONS "-O1;-mcall-ms2sysv-xlogues;-Wno-unused")

    add_library(${name}_objects OBJECT ${api}.cpp ${DLL_SOURCES} ${stem}.cpp)
    target_link_libraries(${name}_objects PRIVATE bridge_settings)
    target_include_directories(${name}_objects SYSTEM PRIVATE ${DLL_FOLDERS})

    set(library ${WARPBENCH_BRIDGE_FOLDER}/${name}.dll.so)
    set(objects $<TARGET_OBJECTS:${name}_objects> $<TARGET_OBJECTS:bridge_common>)
    add_custom_command(OUTPUT ${library}
        COMMAND ${WARPBENCH_WINEGCC} -m64 -shared -s -o ${WARPBENCH_BRIDGE_FOLDER}/${name}.dll ${stem}.def ${objects}
                -l:libstdc++.a -Wl,--exclude-libs,libstdc++.a,--gc-sections
        DEPENDS ${name}_objects bridge_common ${objects} ${stem}.def
        COMMENT "Linking ${name}.dll for Wine"
        COMMAND_EXPAND_LISTS VERBATIM)
    add_custom_target(${name}_dll DEPENDS ${library})
    add_dependencies(bridge ${name}_dll)
    install(FILES ${library} DESTINATION lib/warpbench/wine)
endfunction()

file(MAKE_DIRECTORY ${WARPBENCH_BRIDGE_FOLDER})
add_custom_target(bridge ALL)

foreach(cuda IN LISTS WARPBENCH_BRIDGED_RUNTIMES)
    set(folders ${WARPBENCH_CUDA_${cuda}_FOLDERS})
    list(GET folders -1 compiler_folder)
    warpbench_bridge_library(cudart64_${cuda} runtime FOLDERS ${folders}
        COMPILER_HEADERS ${compiler_folder}/crt/host_runtime.h ${compiler_folder}/crt/device_functions.h)
    target_compile_definitions(cudart64_${cuda}_objects PRIVATE WARPBENCH_RUNTIME="${cuda}")
endforeach()
# The newest headers declare the driver's older functions too.
warpbench_bridge_library(nvcuda driver FOLDERS ${folders} SOURCES callback_threads.cpp callbacks.cpp)
warpbench_bridge_library(nvml nvml FOLDERS ${WARPBENCH_NVML_INCLUDE_DIR} ${folders})
