warpbench_library(ui_doctor widgets
    doctor_form.cpp
    doctor_page.cpp
    findings_view.cpp)
target_link_libraries(ui_doctor PUBLIC core_doctor ui_widgets)
