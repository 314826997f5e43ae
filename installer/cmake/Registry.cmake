# Writes registry.h, by which both programs reach every kind in WARPBENCH_KINDS without naming one.

foreach(kind IN LISTS WARPBENCH_KINDS)
    string(APPEND declarations "
namespace ${kind} {
struct Registration {
    static JobKind kind();
    static Job job();
    static cli::Command command();
    static ui::PageKind page();
};
} // namespace ${kind}
")
    string(APPEND visits "    visit(${kind}::Registration());\n")
endforeach()

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/include/registry.h @ONLY CONTENT [[
#pragma once

// A kind's own folders define its four functions. A program links only those that it calls.

#include "core/report/job_kind.h"

namespace warpbench {

namespace cli {
struct Command;
}

namespace ui {
struct PageKind;
}
@declarations@
template <typename Visit>
void forEachKind(const Visit& visit)
{
@visits@}

} // namespace warpbench
]])
include_directories(${PROJECT_BINARY_DIR}/include)

# Adds the folders of the kinds that have one here, and lists their libraries in kind_libraries.
macro(warpbench_add_kinds layer)
    set(kind_libraries)
    foreach(kind IN LISTS WARPBENCH_KINDS)
        if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${kind})
            add_subdirectory(${kind})
            list(APPEND kind_libraries ${layer}_${kind})
        endif()
    endforeach()
endmacro()
