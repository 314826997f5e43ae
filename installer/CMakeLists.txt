# The portable Linux archive: both programs, with the libraries, Qt plugins and font that they need.

# The old RPATH tag, unlike RUNPATH, also serves the libraries' own dependencies and the plugins'.
set_target_properties(warpbench warpbench-gui PROPERTIES INSTALL_RPATH $ORIGIN/../lib)
target_link_options(warpbench PRIVATE LINKER:--disable-new-dtags)
target_link_options(warpbench-gui PRIVATE LINKER:--disable-new-dtags)
install(TARGETS warpbench warpbench-gui RUNTIME DESTINATION bin)
install(TARGETS warpbench-tracer LIBRARY DESTINATION lib)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION .)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION .)

set(portable COMPONENT portable EXCLUDE_FROM_ALL)
install(FILES linux/qt.conf DESTINATION bin ${portable})
install(FILES linux/fonts.conf DESTINATION share/warpbench ${portable})
install(DIRECTORY ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_PLUGINS}/ DESTINATION lib/plugins ${portable}
    FILES_MATCHING
    REGEX "/lib(qoffscreen|qxcb|qwayland-generic|xdg-shell|bradient|composeplatforminputcontextplugin)\\.so$"
    REGEX "/(egl|generic|icon|image|network|platformthemes|print|sql|tls|wayland-graphics|xcbgl)[^/]*$" EXCLUDE)

find_file(WARPBENCH_FONT DejaVuSans.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts TTF)
string(REPLACE ".ttf" "-Bold.ttf" bold_font ${WARPBENCH_FONT})
install(CODE "set(programs [[$<TARGET_FILE:warpbench>;$<TARGET_FILE:warpbench-gui>]])
              set(fonts [[${WARPBENCH_FONT};${bold_font}]])" ${portable})
install(SCRIPT linux/bundle.cmake ${portable})

set(CPACK_GENERATOR TXZ)
set(CPACK_THREADS 0)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME warpbench-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_INSTALL_CMAKE_PROJECTS
    ${PROJECT_BINARY_DIR} Warpbench Unspecified /
    ${PROJECT_BINARY_DIR} Warpbench portable /)
include(CPack)
