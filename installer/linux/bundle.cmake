# An install step: copies what the programs and plugins load, and each such package's licence notice.

set(prefix $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX})
file(GLOB plugins ${prefix}/lib/warpbench/bundled/plugins/*/*.so)

# The C and C++ runtimes stay the system's own, since the NVIDIA driver is loaded beside them.
file(GET_RUNTIME_DEPENDENCIES
    EXECUTABLES ${programs}
    MODULES ${plugins}
    RESOLVED_DEPENDENCIES_VAR libraries
    PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\\+\\+)\\.so")

foreach(path IN LISTS libraries fonts)
    cmake_path(GET path FILENAME name)
    file(REAL_PATH ${path} real)
    if(name MATCHES "\\.ttf$")
        file(INSTALL ${real} DESTINATION ${CMAKE_INSTALL_PREFIX}/share/warpbench/fonts RENAME ${name})
    else()
        file(INSTALL ${real} DESTINATION ${CMAKE_INSTALL_PREFIX}/lib/warpbench/bundled RENAME ${name})
    endif()

    cmake_path(GET real FILENAME real_name)
    execute_process(COMMAND dpkg-query --search */${real_name} OUTPUT_VARIABLE owner ERROR_QUIET)
    string(REGEX MATCH "^[^:,]+" package "${owner}")
    if(package AND EXISTS /usr/share/doc/${package}/copyright)
        file(REAL_PATH /usr/share/doc/${package}/copyright notice)
        file(INSTALL ${notice} DESTINATION ${CMAKE_INSTALL_PREFIX}/share/doc/warpbench/licences RENAME ${package}.txt)
    endif()
endforeach()
