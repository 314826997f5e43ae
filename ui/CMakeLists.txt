set(CMAKE_AUTOMOC ON)

add_library(ui_widgets STATIC
    widgets/background_task.cpp
    widgets/banner.cpp
    widgets/card.cpp
    widgets/description_views.cpp
    widgets/file_box.cpp
    widgets/file_dialogs.cpp
    widgets/label.cpp
    widgets/page.h
    widgets/tab_card.cpp
    widgets/theme.cpp
    widgets/two_line_delegate.cpp)
target_link_libraries(ui_widgets PUBLIC core_report Qt6::Widgets)

add_library(ui_plots STATIC
    plots/histogram_plot.cpp
    plots/plot.cpp
    plots/timeline_plot.cpp)
target_link_libraries(ui_plots PUBLIC ui_widgets QCustomPlotQt6::QCustomPlotQt6)
target_compile_definitions(ui_plots PUBLIC QCUSTOMPLOT_USE_LIBRARY)

add_library(ui_align STATIC
    align/align_form.cpp
    align/align_page.cpp
    align/dot_plot.cpp
    align/genome_ticker.cpp
    align/match_explorer.cpp
    align/match_images.cpp
    align/match_model.cpp
    align/match_table.cpp
    align/plot_export.cpp
    align/record_guides.cpp
    align/record_names.cpp
    align/result_view.cpp
    align/scene_painter.cpp)
target_link_libraries(ui_align PUBLIC core_align ui_plots)

add_library(ui_window STATIC
    window/appearance.cpp
    window/job_status_bar.cpp
    window/main_window.cpp
    window/open_project.cpp
    window/sidebar.cpp)
target_link_libraries(ui_window PUBLIC ui_align)
if(LINUX AND TARGET Qt6::DBus)
    target_link_libraries(ui_window PRIVATE Qt6::DBus)
endif()
