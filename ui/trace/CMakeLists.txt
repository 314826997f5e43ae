warpbench_library(ui_trace plots
    breakdown_views.cpp
    bridge_card.cpp
    event_table.cpp
    output_view.cpp
    record_form.cpp
    step_bar.cpp
    summary_view.cpp
    timeline_layout.cpp
    timeline_painter.cpp
    timeline_panel.cpp
    timeline_view.cpp
    timing_view.cpp
    trace_page.cpp
    trace_view.cpp)
target_link_libraries(ui_trace PUBLIC core_trace ui_capture ui_plots)
