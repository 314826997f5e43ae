# The .deb, which uses the system's libraries, and the portable archive, which brings its own.

set(id org.warpbench.Warpbench)
install(FILES ${id}.desktop DESTINATION share/applications)
install(FILES ${id}.metainfo.xml DESTINATION share/metainfo)
install(FILES mime.xml DESTINATION share/mime/packages RENAME ${id}.xml)
install(FILES completion.sh DESTINATION share/bash-completion/completions RENAME warpbench)
install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/warpbench.svg
    DESTINATION share/icons/hicolor/scalable/apps RENAME ${id}.svg)
install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/warpbench.png
    DESTINATION share/icons/hicolor/256x256/apps RENAME ${id}.png)
install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND [[${Python3_EXECUTABLE}]] -B
    [[${PROJECT_SOURCE_DIR}/installer/reference.py]] man [[$<TARGET_FILE_DIR:warpbench>]] [[${CMAKE_CURRENT_BINARY_DIR}]])")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/warpbench.1.gz ${CMAKE_CURRENT_BINARY_DIR}/warpbench-gui.1.gz
    DESTINATION share/man/man1)

set(debian COMPONENT debian EXCLUDE_FROM_ALL)
set(WARPBENCH_MAINTAINER "The Warpbench project <warpbench@example.org>" CACHE STRING "Named in the .deb")
string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/changelog "warpbench (${PROJECT_VERSION}) unstable; urgency=medium

  * Warpbench ${PROJECT_VERSION}.

 -- ${WARPBENCH_MAINTAINER}  ${now}\n")
install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND gzip -9nkf [[${CMAKE_CURRENT_BINARY_DIR}/changelog]])" ${debian})
install(FILES copyright ${CMAKE_CURRENT_BINARY_DIR}/changelog.gz DESTINATION ${documents} ${debian})

# The old RPATH tag, unlike RUNPATH, also serves the libraries' own dependencies and the plugins'.
set_target_properties(warpbench warpbench-gui PROPERTIES INSTALL_RPATH $ORIGIN/../lib/warpbench/bundled)
# So that a copy of an uninstalled build finds its libraries on another machine.
set_target_properties(warpbench PROPERTIES BUILD_RPATH $ORIGIN/../lib/warpbench/bundled)
target_link_options(warpbench PRIVATE LINKER:--disable-new-dtags)
target_link_options(warpbench-gui PRIVATE LINKER:--disable-new-dtags)

set(portable COMPONENT portable EXCLUDE_FROM_ALL)
install(FILES qt.conf DESTINATION bin ${portable})
install(FILES fonts.conf DESTINATION share/warpbench ${portable})
install(FILES ${common_licences} DESTINATION ${documents}/licences/common-licenses ${portable})
install(DIRECTORY ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_PLUGINS}/ DESTINATION lib/warpbench/bundled/plugins ${portable}
    FILES_MATCHING
    REGEX "/lib(qoffscreen|qxcb|qwayland-generic|xdg-shell|bradient|composeplatforminputcontextplugin)\\.so$"
    REGEX "/(egl|generic|icon|image|network|platformthemes|print|sql|tls|wayland-graphics|xcbgl)[^/]*$" EXCLUDE)

find_file(WARPBENCH_FONT DejaVuSans.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts TTF)
string(REPLACE ".ttf" "-Bold.ttf" bold_font ${WARPBENCH_FONT})
install(CODE "set(programs [[$<TARGET_FILE:warpbench>;$<TARGET_FILE:warpbench-gui>]])
              set(fonts [[${WARPBENCH_FONT};${bold_font}]])" ${portable})
install(SCRIPT bundle.cmake ${portable})

set(CPACK_GENERATOR TXZ DEB)
set(CPACK_PACKAGE_NAME warpbench)
set(CPACK_PACKAGE_FILE_NAME warpbench-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT ${WARPBENCH_MAINTAINER})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "workbench for NVIDIA GPUs")
set(CPACK_PACKAGE_DESCRIPTION "It lists and monitors GPUs, aligns genomes on them, benchmarks and tests them,
builds and tunes kernels, records any program's CUDA calls, and finds why a
CUDA set-up fails. Its bridge runs Windows CUDA programs under Wine. Runs are
saved in projects, compared, and exported as reports.

It needs no CUDA toolkit. Without NVIDIA's driver it still aligns on the CPU,
diagnoses, and opens saved runs.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION non-free/science) # Because of CUPTI and NVRTC.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-dejavu-core, qt6-qpa-plugins")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "openssh-client, qt6-wayland")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "wine, wine64")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/components.cmake)
set(CPACK_WARPBENCH_BUILD ${PROJECT_BINARY_DIR})
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
