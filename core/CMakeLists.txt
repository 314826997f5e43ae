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
    base/error.cpp
    base/file_names.cpp
    base/file_start.cpp
    base/json.cpp
    base/metronome.cpp
    base/output_file.cpp
    base/parallel.cpp
    base/printable.cpp
    base/process.cpp
    base/process_limits_${WARPBENCH_SYSTEM}.cpp
    base/process_tree_${WARPBENCH_SYSTEM}.cpp
    base/resource_table.cpp
    base/secret_finder.cpp
    base/secrets.cpp
    base/shell.cpp
    base/stage_group.cpp
    base/system_${WARPBENCH_SYSTEM}.cpp
    base/thread_pool.cpp
    base/units.cpp
    base/version.cpp)
target_link_libraries(core_base PUBLIC Qt6::Core Threads::Threads)
set_property(SOURCE base/version.cpp PROPERTY COMPILE_DEFINITIONS WARPBENCH_VERSION="${PROJECT_VERSION}")

qt_wrap_cpp(job_mocs job/worker_process.h)
warpbench_library(core_job core
    job/device_choice.cpp
    job/job.cpp
    job/luggage.cpp
    job/masked_run.cpp
    job/phase_log.cpp
    job/run.cpp
    job/worker_process.cpp
    job/worker_protocol.cpp
    ${job_mocs})
target_link_libraries(core_job PUBLIC core_base)

warpbench_library(core_input core
    input/byte_source.cpp
    input/checksum.cpp
    input/raw_input_${WARPBENCH_SYSTEM}.cpp
    input/text_source.cpp)
target_link_libraries(core_input PUBLIC core_job PRIVATE ZLIB::ZLIB xxhash::xxhash)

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

warpbench_library(core_align core
    align/align_job.cpp
    align/anonymous.cpp
    align/device_selector.cpp
    align/digest.cpp
    align/exact_finisher.cpp
    align/example.cpp
    align/gapped/batch_aligner.cpp
    align/gapped/breakpoints.cpp
    align/gapped/chainer.cpp
    align/gapped/extender.cpp
    align/gapped/one_to_one.cpp
    align/gapped/path.cpp
    align/gapped/strand_aligner.cpp
    align/gapped_finisher.cpp
    align/index/alphabet.cpp
    align/index/cpu_index.cpp
    align/index/cpu_matcher.cpp
    align/index/matcher.cpp
    align/index/packed_text.cpp
    align/index/query_batch.cpp
    align/index/reference.cpp
    align/index/suffix_sorter.cpp
    align/input/fasta_parser.cpp
    align/input/fastq_parser.cpp
    align/input/fragment_writer.cpp
    align/input/job_inputs.cpp
    align/input/name_checker.cpp
    align/input/parser.cpp
    align/input/sequence_reader.cpp
    align/input/size_checker.cpp
    align/output/block_formatter.cpp
    align/output/delta_format.cpp
    align/output/gapped_format.cpp
    align/output/match_block.cpp
    align/output/mum_filter.cpp
    align/output/row_format.cpp
    align/output/sam_format.cpp
    align/pages/match_merger.cpp
    align/pages/page_set.cpp
    align/pages/reference_search.cpp
    align/pipeline.cpp
    align/result/alignment_store.cpp
    align/result/breakpoint_list.cpp
    align/result/coverage.cpp
    align/result/describe.cpp
    align/result/differences.cpp
    align/result/gapped_collector.cpp
    align/result/gapped_store.cpp
    align/result/length_counter.cpp
    align/result/result_collector.cpp
    align/result/summary.cpp
    align/searcher.cpp
    align/settings.cpp
    align/shares.cpp
    align/strand_probe.cpp
    align/view/aligned_columns.cpp
    align/view/genome_axis.cpp
    align/view/match_order.cpp
    align/view/plot_layout.cpp
    align/view/plot_scene.cpp)
target_link_libraries(core_align PUBLIC core_output core_report)

warpbench_library(core_device core
    device/anonymous.cpp
    device/describe.cpp
    device/device.cpp
    device/digest.cpp
    device/peaks.cpp
    device/properties.cpp
    device/reading.cpp
    device/reading_views.cpp
    device/survey.cpp
    device/throttle.cpp
    device/traits.cpp)
target_link_libraries(core_device PUBLIC core_project core_report)
warpbench_embed_data(core_device device_properties.tsv)

warpbench_library(core_bench core
    bench/align_throughput.cpp
    bench/anonymous.cpp
    bench/catalogue.cpp
    bench/charts.cpp
    bench/child_process.cpp
    bench/describe.cpp
    bench/digest.cpp
    bench/explain.cpp
    bench/recorder.cpp
    bench/reference.cpp
    bench/results.cpp
    bench/score.cpp
    bench/settings.cpp
    bench/statistics.cpp)
target_link_libraries(core_bench PUBLIC core_align core_device)
warpbench_embed_data(core_bench reference_results.json)

warpbench_library(core_health core
    health/anonymous.cpp
    health/describe.cpp
    health/digest.cpp
    health/findings.cpp
    health/settings.cpp)
target_link_libraries(core_health PUBLIC core_device)

warpbench_library(core_wine core
    wine/bridge.cpp
    wine/launch.cpp
    wine/prefix.cpp)
target_link_libraries(core_wine PUBLIC core_base)

warpbench_library(core_doctor core
    doctor/anonymous.cpp
    doctor/binary/binary.cpp
    doctor/binary/elf_reader.cpp
    doctor/binary/fatbin_reader.cpp
    doctor/binary/gpu_code.cpp
    doctor/binary/pe_reader.cpp
    doctor/describe.cpp
    doctor/digest.cpp
    doctor/doctor_job.cpp
    doctor/evidence_topics.cpp
    doctor/fix/journal.cpp
    doctor/loader/glibc_order.cpp
    doctor/library_names.cpp
    doctor/loader/library_files.cpp
    doctor/loader/loader.cpp
    doctor/loader/surroundings.cpp
    doctor/loader/windows_order.cpp
    doctor/log/inf_reader.cpp
    doctor/log/log_reader.cpp
    doctor/log/squashed_text.cpp
    doctor/log/text_file.cpp
    doctor/probe/host_probe_${WARPBENCH_SYSTEM}.cpp
    doctor/probe/installation_probe.cpp
    doctor/probe/places_${WARPBENCH_SYSTEM}.cpp
    doctor/probe/program_probe.cpp
    doctor/probe/running_probe.cpp
    doctor/probe/system_probe.cpp
    doctor/probe/wine_probe.cpp
    doctor/rules/build_inference.cpp
    doctor/rules/diagnose.cpp
    doctor/rules/inference.cpp
    doctor/rules/program_inference.cpp
    doctor/rules/rulebook.cpp
    doctor/rules/versions.cpp
    doctor/rules/wine_inference.cpp
    doctor/rules/wording.cpp
    doctor/snapshot_file.cpp
    doctor/wine_outlook.cpp)
target_link_libraries(core_doctor PUBLIC core_output core_report core_wine)
if(WIN32)
    target_sources(core_doctor PRIVATE doctor/probe/adapters_windows.cpp)
    target_link_libraries(core_doctor PRIVATE cfgmgr32 setupapi)
endif()
warpbench_embed_data(core_doctor doctor/capabilities.tsv doctor/causes.txt doctor/patterns.tsv doctor/toolkits.tsv)

warpbench_library(core_trace core
    trace/analysis/advice.cpp
    trace/analysis/gpu_activity.cpp
    trace/analysis/host_advice.cpp
    trace/analysis/memory_use.cpp
    trace/analysis/summary.cpp
    trace/analysis/work_advice.cpp
    trace/anonymous.cpp
    trace/cupti_names.cpp
    trace/describe.cpp
    trace/digest.cpp
    trace/exchange/chrome_event.cpp
    trace/exchange/chrome_export.cpp
    trace/exchange/chrome_import.cpp
    trace/exchange/csv_export.cpp
    trace/exchange/event_limit.cpp
    trace/exchange/export.cpp
    trace/exchange/import.cpp
    trace/exchange/json_splitter.cpp
    trace/exchange/nsight_import.cpp
    trace/record/definitions.cpp
    trace/record/raw_file.cpp
    trace/record/raw_reader.cpp
    trace/record/recording.cpp
    trace/record/self_trace.cpp
    trace/record/traced_program.cpp
    trace/record/under_wine.cpp
    trace/selection.cpp
    trace/settings.cpp
    trace/trace.cpp
    trace/trace_builder.cpp
    trace/trace_job.cpp
    trace/trace_store.cpp
    trace/view/charts.cpp
    trace/view/time_scale.cpp
    trace/wording.cpp)
target_link_libraries(core_trace PUBLIC core_doctor core_output core_report PRIVATE simdjson::simdjson)
set_property(SOURCE trace/record/recording.cpp PROPERTY COMPILE_DEFINITIONS
    WARPBENCH_CUDA_MAJOR=${WARPBENCH_CUDA_MAJOR} WARPBENCH_CUPTI_ROOT="${WARPBENCH_CUPTI_ROOT}")
set_source_files_properties(${WARPBENCH_GENERATED}/cuda_results.tsv PROPERTIES GENERATED ON)
qt_add_resources(core_trace core_trace_data PREFIX / BASE ${WARPBENCH_GENERATED} FILES ${WARPBENCH_GENERATED}/cuda_results.tsv)
add_dependencies(core_trace generated)

warpbench_library(core_kinds core
    kinds/kinds.cpp
    kinds/nodes/describe.cpp
    kinds/nodes/survey.cpp
    kinds/report_order.cpp
    kinds/rerun.cpp)
target_link_libraries(core_kinds PUBLIC core_align core_bench core_device core_doctor core_health core_trace)

warpbench_library(core_remote core
    remote/agent/agent.cpp
    remote/agent/cache.cpp
    remote/agent/child_launcher.cpp
    remote/agent/hosted_job.cpp
    remote/agent/part.cpp
    remote/agent/slurm.cpp
    remote/agent/slurm_output.cpp
    remote/agent/wire.cpp
    remote/connection.cpp
    remote/errand.cpp
    remote/content_key.cpp
    remote/renaming.cpp
    remote/follower.cpp
    remote/installation.cpp
    remote/packing.cpp
    remote/remote_job.cpp
    remote/remote_shell.cpp
    remote/submission.cpp
    remote/target.cpp)
target_link_libraries(core_remote PUBLIC core_kinds)
