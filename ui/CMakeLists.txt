set(CMAKE_AUTOMOC ON)

warpbench_library(ui_widgets widgets
    widgets/banner.cpp
    widgets/card.cpp
    widgets/card_button.cpp
    widgets/description_views.cpp
    widgets/file_box.cpp
    widgets/file_dialogs.cpp
    widgets/label.cpp
    widgets/layouts.cpp
    widgets/page.cpp
    widgets/path_fields.cpp
    widgets/question.cpp
    widgets/row_table.cpp
    widgets/setting_field.cpp
    widgets/settings_form.cpp
    widgets/style.cpp
    widgets/table_view.cpp
    widgets/theme.cpp
    widgets/two_line_delegate.cpp)
target_link_libraries(ui_widgets PUBLIC core_report Qt6::Widgets)

warpbench_library(ui_plots plots
    plots/chart_grid.cpp
    plots/chart_plot.cpp
    plots/diagram_plot.cpp
    plots/histogram_plot.cpp
    plots/plot.cpp
    plots/svg_writer.cpp
    plots/timeline_plot.cpp)
target_link_libraries(ui_plots PUBLIC ui_widgets qcustomplot::qcustomplot)

warpbench_add_kinds(ui)

warpbench_library(ui_report plots
    report/run_view.cpp)
target_link_libraries(ui_report PUBLIC ui_plots)

warpbench_library(ui_remote widgets
    remote/submitted_job.cpp
    remote/submitted_job_list.cpp
    remote/target_chooser.cpp
    remote/target_dialog.cpp)
target_link_libraries(ui_remote PUBLIC core_remote ui_widgets)

# Reports as HTML and PDF, with the plots of every page.
warpbench_library(ui_drawn_report plots
    drawn_report/drawn_report.cpp
    drawn_report/pdf_strips.cpp
    drawn_report/report_plot.cpp
    drawn_report/strip.cpp)
target_link_libraries(ui_drawn_report PUBLIC core_kinds ${kind_libraries})

warpbench_library(ui_window plots
    window/appearance.cpp
    window/job_queue.cpp
    window/job_status_bar.cpp
    window/main_window.cpp
    window/manual.cpp
    window/open_project.cpp
    window/project_actions.cpp
    window/remote_actions.cpp
    window/rerun_dialog.cpp
    window/run_actions.cpp
    window/run_dialogs.cpp
    window/sidebar.cpp
    window/start_page.cpp
    window/page_stack.cpp)
target_link_libraries(ui_window PUBLIC core_kinds ui_remote ${kind_libraries})
warpbench_embed_data(ui_window example.wbproj)
file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*)
qt_add_resources(ui_window manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR}
    FILES ${manual} ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
          ${PROJECT_SOURCE_DIR}/NOTICES.md)
if(LINUX AND TARGET Qt6::DBus)
    target_link_libraries(ui_window PRIVATE Qt6::DBus)
endif()
