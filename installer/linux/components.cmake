# CPack reads this once for each package, to learn what goes into it beside the common files.

if(CPACK_GENERATOR STREQUAL DEB)
    set(own debian)
else()
    set(own portable)
endif()
set(CPACK_INSTALL_CMAKE_PROJECTS
    ${CPACK_WARPBENCH_BUILD} Warpbench Unspecified /
    ${CPACK_WARPBENCH_BUILD} Warpbench ${own} /)
