# Reading Qt's headers is over half of the work on most sources, so the common ones are compiled once. Every source
# still includes what it uses: lint and the other compilers go without.

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
endif()

# Makes the set NAME. Only a target that links LINK can use it.
function(warpbench_precompile name)
    cmake_parse_arguments(SET "" "" "LINK;HEADERS" ${ARGN})
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
    add_library(precompiled_${name} OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
    target_link_libraries(precompiled_${name} PRIVATE ${SET_LINK})
    list(TRANSFORM SET_HEADERS REPLACE .+ <\\0>)
    target_precompile_headers(precompiled_${name} PRIVATE ${SET_HEADERS})
endfunction()

# Usage: warpbench_use_precompiled(NAME TARGET...)
function(warpbench_use_precompiled name)
    foreach(target IN LISTS ARGN)
        target_precompile_headers(${target} REUSE_FROM precompiled_${name})
    endforeach()
endfunction()

# Usage: warpbench_library(NAME SET SOURCE...)
function(warpbench_library name set)
    add_library(${name} STATIC ${ARGN})
    warpbench_use_precompiled(${set} ${name})
endfunction()

set(core_headers QCoreApplication QDateTime QDir QJsonArray QJsonDocument QJsonObject QLocale QProcess QRegularExpression
    algorithm condition_variable deque functional future numeric span stop_token thread)
set(widget_headers ${core_headers} QApplication QBoxLayout QCheckBox QComboBox QFormLayout QLabel QLineEdit QMenu QPainter
    QPlainTextEdit QPushButton QStackedWidget QTableView QtEvents)
warpbench_precompile(core LINK Qt6::Core HEADERS ${core_headers})
warpbench_precompile(widgets LINK Qt6::Widgets HEADERS ${widget_headers})
warpbench_precompile(plots LINK qcustomplot::qcustomplot HEADERS ${widget_headers} qcustomplot.h)
