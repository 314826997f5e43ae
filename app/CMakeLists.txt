list(TRANSFORM WARPBENCH_KINDS REPLACE .+ cli/\\0_command.cpp OUTPUT_VARIABLE job_commands)
add_executable(warpbench
    ${job_commands}
    cli/again_command.cpp
    cli/arguments.cpp
    cli/cancellation.cpp
    cli/console.cpp
    cli/genome_job.cpp
    cli/job_arguments.cpp
    cli/jobs.cpp
    cli/main.cpp
    cli/plot_process.cpp
    cli/program_runs.cpp
    cli/remote_command.cpp
    cli/report_command.cpp
    cli/runs_command.cpp
    cli/server_run.cpp
    cli/terminal_${WARPBENCH_SYSTEM}.cpp
    cli/terminal_job.cpp
    cli/trace_file.cpp
    cli/wine_command.cpp
    cli/worker_command.cpp)
target_link_libraries(warpbench PRIVATE core_remote cuda_kinds)
warpbench_use_precompiled(core warpbench)
add_dependencies(warpbench warpbench-tracer)
if(WARPBENCH_HAS_BRIDGE)
    add_dependencies(warpbench bridge)
endif()
warpbench_describe_program(warpbench "Warpbench command line")

add_executable(warpbench-gui WIN32 gui/main.cpp)
target_link_libraries(warpbench-gui PRIVATE ui_drawn_report ui_window)
qt_add_resources(warpbench-gui icons PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
    FILES ${PROJECT_SOURCE_DIR}/resources/icons/warpbench.png)
add_dependencies(warpbench-gui warpbench)
warpbench_describe_program(warpbench-gui "Warpbench")
