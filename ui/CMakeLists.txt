set(CMAKE_AUTOMOC ON)

warpbench_library(ui_widgets widgets
    widgets/background_task.cpp
    widgets/banner.cpp
    widgets/card.cpp
    widgets/description_views.cpp
    widgets/file_box.cpp
    widgets/file_dialogs.cpp
    widgets/glyphs.cpp
    widgets/label.cpp
    widgets/layouts.cpp
    widgets/page.cpp
    widgets/path_fields.cpp
    widgets/question.cpp
    widgets/row_model.cpp
    widgets/row_table.cpp
    widgets/style.cpp
    widgets/tab_card.cpp
    widgets/table_view.cpp
    widgets/theme.cpp
    widgets/two_line_delegate.cpp)
target_link_libraries(ui_widgets PUBLIC core_report Qt6::Widgets)

warpbench_library(ui_plots plots
    plots/chart_grid.cpp
    plots/chart_plot.cpp
    plots/histogram_plot.cpp
    plots/plot.cpp
    plots/timeline_plot.cpp)
target_link_libraries(ui_plots PUBLIC ui_widgets qcustomplot::qcustomplot)

warpbench_library(ui_align plots
    align/align_form.cpp
    align/align_page.cpp
    align/base_strip.cpp
    align/base_view.cpp
    align/breakpoint_view.cpp
    align/chain_fields.cpp
    align/difference_view.cpp
    align/dot_plot.cpp
    align/genome_ticker.cpp
    align/match_colours.cpp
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

warpbench_library(ui_report plots
    report/run_view.cpp)
target_link_libraries(ui_report PUBLIC ui_plots)

warpbench_library(ui_devices plots
    devices/devices_page.cpp
    devices/gpu_job_form.cpp
    devices/gpu_watcher.cpp
    devices/monitor_view.cpp
    devices/property_browser.cpp
    devices/survey_view.cpp)
target_link_libraries(ui_devices PUBLIC core_device ui_plots)

warpbench_library(ui_bench plots
    bench/bench_page.cpp)
target_link_libraries(ui_bench PUBLIC core_bench ui_devices ui_report)

warpbench_library(ui_doctor widgets
    doctor/doctor_form.cpp
    doctor/doctor_page.cpp
    doctor/findings_view.cpp
    doctor/stack_view.cpp)
target_link_libraries(ui_doctor PUBLIC core_doctor ui_widgets)

warpbench_library(ui_health plots
    health/health_page.cpp)
target_link_libraries(ui_health PUBLIC core_health ui_devices ui_report)

warpbench_library(ui_trace plots
    trace/advice_view.cpp
    trace/bridge_card.cpp
    trace/event_model.cpp
    trace/event_table.cpp
    trace/output_view.cpp
    trace/record_form.cpp
    trace/summary_view.cpp
    trace/timeline_layout.cpp
    trace/timeline_painter.cpp
    trace/timeline_panel.cpp
    trace/timeline_view.cpp
    trace/timing_view.cpp
    trace/trace_page.cpp
    trace/trace_view.cpp)
target_link_libraries(ui_trace PUBLIC core_trace ui_plots)

warpbench_library(ui_remote widgets
    remote/away_job.cpp
    remote/away_list.cpp
    remote/target_chooser.cpp
    remote/target_dialog.cpp)
target_link_libraries(ui_remote PUBLIC core_remote ui_widgets)

# Reports as HTML and PDF, with the plots of every page.
warpbench_library(ui_drawn_report plots
    drawn_report/drawn_report.cpp
    drawn_report/pdf_strips.cpp
    drawn_report/report_plot.cpp
    drawn_report/strip.cpp)
target_link_libraries(ui_drawn_report PUBLIC core_kinds ui_align ui_trace)

warpbench_library(ui_window plots
    window/appearance.cpp
    window/job_queue.cpp
    window/job_status_bar.cpp
    window/main_window.cpp
    window/manual.cpp
    window/message_bar.cpp
    window/open_project.cpp
    window/project_actions.cpp
    window/remote_actions.cpp
    window/rerun_dialog.cpp
    window/run_actions.cpp
    window/run_dialogs.cpp
    window/sidebar.cpp
    window/stage.cpp)
target_link_libraries(ui_window PUBLIC core_kinds ui_align ui_bench ui_devices ui_doctor ui_health ui_remote ui_trace)
warpbench_embed_data(ui_window example.wbproj)
file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*)
qt_add_resources(ui_window manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR}
    FILES ${manual} ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
          ${PROJECT_SOURCE_DIR}/installer/NOTICES.md)
if(LINUX AND TARGET Qt6::DBus)
    target_link_libraries(ui_window PRIVATE Qt6::DBus)
endif()
