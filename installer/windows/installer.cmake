# A CPack step: makes the installer from the folder that was staged for the zip.

set(files ${CPACK_TEMPORARY_DIRECTORY})
file(GLOB_RECURSE entries LIST_DIRECTORIES true RELATIVE ${files} ${files}/*)
list(REVERSE entries) # A folder comes after what is in it.
foreach(entry IN LISTS entries)
    string(REPLACE / "\\" native ${entry})
    if(IS_DIRECTORY ${files}/${entry})
        string(APPEND removals "RMDir \"$INSTDIR\\${native}\"\n")
    else()
        string(APPEND removals "Delete \"$INSTDIR\\${native}\"\n")
    endif()
endforeach()
file(WRITE ${CPACK_TOPLEVEL_DIRECTORY}/removals.nsh "${removals}")

find_program(makensis makensis REQUIRED)
execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND ${makensis} -V2 -WX
    -DVERSION=${CPACK_PACKAGE_VERSION}
    -DFILES=${files}
    -DREMOVALS=${CPACK_TOPLEVEL_DIRECTORY}/removals.nsh
    -DICON=${CMAKE_CURRENT_LIST_DIR}/../../resources/icons/warpbench.ico
    -DOUTPUT=${CPACK_PACKAGE_DIRECTORY}/${CPACK_PACKAGE_FILE_NAME}-setup.exe
    ${CMAKE_CURRENT_LIST_DIR}/warpbench.nsi)
