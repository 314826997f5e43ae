# Each library names only what lies below it, so the build enforces the direction of dependencies.

# Embeds files of resources/ in TARGET under their own names.
function(warpbench_embed_data target)
    set(folder ${PROJECT_SOURCE_DIR}/resources)
    list(TRANSFORM ARGN PREPEND ${folder}/)
    qt_add_resources(${target} ${target}_data PREFIX / BASE ${folder} FILES ${ARGN})
endfunction()

warpbench_library(core_base core
    base/bulk_vector.cpp
    base/cgroup.cpp
    base/demangled.cpp
    base/error.cpp
    base/file_names.cpp
    base/json.cpp
    base/interval_timer.cpp
    base/output_file.cpp
    base/parallel.cpp
    base/printable.cpp
    base/process.cpp
    base/process_limits.cpp
    base/process_limits_${WARPBENCH_SYSTEM}.cpp
    base/process_tree_${WARPBENCH_SYSTEM}.cpp
    base/resource_table.cpp
    base/secret_finder.cpp
    base/secrets.cpp
    base/shell.cpp
    base/stage_group.cpp
    base/system_${WARPBENCH_SYSTEM}.cpp
    base/statistics.cpp
    base/thread_pool.cpp
    base/units.cpp
    base/version.cpp)
target_link_libraries(core_base PUBLIC Qt6::Core Threads::Threads)
set_property(SOURCE base/version.cpp PROPERTY COMPILE_DEFINITIONS WARPBENCH_VERSION="${PROJECT_VERSION}")

qt_wrap_cpp(job_mocs job/worker_process.h)
warpbench_library(core_job core
    job/command_line.cpp
    job/common_settings.cpp
    job/job.cpp
    job/job_profile.cpp
    job/path_marks.cpp
    job/phase_log.cpp
    job/run.cpp
    job/setting.cpp
    job/setting_table.cpp
    job/time_left.cpp
    job/supervision.cpp
    job/value_type.cpp
    job/worker_process.cpp
    job/worker_protocol.cpp
    ${job_mocs})
target_link_libraries(core_job PUBLIC core_base)

warpbench_library(core_input core
    input/byte_source.cpp
    input/checksum.cpp
    input/gzip_reader.cpp
    input/raw_input_${WARPBENCH_SYSTEM}.cpp
    input/text_source.cpp
    input/unpacker.cpp)
target_link_libraries(core_input PUBLIC core_job PRIVATE archive::archive isal::isal xxhash::xxhash)

warpbench_library(core_project core
    project/block_codec.cpp
    project/database.cpp
    project/page_scan.cpp
    project/project.cpp
    project/project_changes.cpp
    project/recovery.cpp
    project/run_choice.cpp
    project/tables.cpp)
target_link_libraries(core_project PUBLIC core_input PRIVATE SQLite::SQLite3 zstd::zstd)

warpbench_library(core_output core
    output/destination.cpp
    output/file_content.cpp)
target_link_libraries(core_output PUBLIC core_project)

warpbench_library(core_report core
    report/anonymiser.cpp
    report/change.cpp
    report/comparison.cpp
    report/comparison_description.cpp
    report/csv.cpp
    report/data_export.cpp
    report/description.cpp
    report/digest.cpp
    report/document.cpp
    report/html.cpp
    report/markdown.cpp
    report/overlay.cpp
    report/plain_text.cpp
    report/public_fields.cpp)
target_link_libraries(core_report PUBLIC core_job)
warpbench_embed_data(core_report public_shapes.tsv report.css)
set_source_files_properties(${WARPBENCH_GENERATED}/public_words.txt PROPERTIES GENERATED ON)
qt_add_resources(core_report core_report_words PREFIX / BASE ${WARPBENCH_GENERATED} FILES ${WARPBENCH_GENERATED}/public_words.txt)
add_dependencies(core_report generated)

add_subdirectory(genome)
warpbench_add_kinds(core)

warpbench_library(core_wine core
    wine/bridge.cpp
    wine/launch.cpp
    wine/prefix.cpp)
target_link_libraries(core_wine PUBLIC core_base)

warpbench_library(core_kinds core
    kinds/kinds.cpp
    kinds/nodes/describe.cpp
    kinds/nodes/survey.cpp
    kinds/report_order.cpp
    kinds/rerun.cpp)
target_link_libraries(core_kinds PUBLIC ${kind_libraries})

warpbench_library(core_remote core
    remote/agent/agent.cpp
    remote/agent/cache.cpp
    remote/agent/child_launcher.cpp
    remote/agent/hosted_job.cpp
    remote/agent/part.cpp
    remote/agent/slurm.cpp
    remote/agent/slurm_output.cpp
    remote/agent/slurm_resources.cpp
    remote/agent/agent_stream.cpp
    remote/connection.cpp
    remote/job_monitor.cpp
    remote/installation.cpp
    remote/packing.cpp
    remote/remote_job.cpp
    remote/remote_shell.cpp
    remote/submission.cpp
    remote/target.cpp)
target_link_libraries(core_remote PUBLIC core_kinds)
