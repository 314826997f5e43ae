# An install step: copies the DLLs that the programs and plugins load, apart from Windows' own.

if(is_cross_build)
    set(CMAKE_GET_RUNTIME_DEPENDENCIES_PLATFORM windows+pe)
    set(CMAKE_GET_RUNTIME_DEPENDENCIES_TOOL objdump)
endif()

# CMake asks for each DLL in lower case, which on Linux is another name.
set(found ${CMAKE_CURRENT_BINARY_DIR}/dlls)
file(REMOVE_RECURSE ${found})
file(MAKE_DIRECTORY ${found})
list(TRANSFORM folders APPEND /*.dll)
file(GLOB candidates ${folders})
foreach(path IN LISTS candidates)
    cmake_path(GET path FILENAME name)
    string(TOLOWER ${name} key)
    set(original_${key} ${path})
    file(CREATE_LINK ${path} ${found}/${key} COPY_ON_ERROR)
    string(REPLACE + "\\+" pattern ${key})
    list(APPEND ours ^${pattern}$)
endforeach()

file(GET_RUNTIME_DEPENDENCIES
    EXECUTABLES ${programs}
    MODULES ${plugins}
    DIRECTORIES ${found}
    RESOLVED_DEPENDENCIES_VAR libraries
    PRE_INCLUDE_REGEXES ${ours}
    PRE_EXCLUDE_REGEXES .*)
foreach(path IN LISTS libraries)
    cmake_path(GET path FILENAME key)
    file(INSTALL ${original_${key}} DESTINATION ${CMAKE_INSTALL_PREFIX}/bin)
    if(is_cross_build)
        cmake_path(GET original_${key} FILENAME name)
        execute_process(COMMAND ${strip} $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/bin/${name} COMMAND_ERROR_IS_FATAL ANY)
    endif()
endforeach()
file(REMOVE_RECURSE ${found})
