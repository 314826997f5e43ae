warpbench_library(core_doctor core
    anonymous.cpp
    binary/binary.cpp
    binary/elf_reader.cpp
    binary/fatbin_reader.cpp
    binary/gpu_code.cpp
    binary/pe_reader.cpp
    describe.cpp
    digest.cpp
    doctor_job.cpp
    evidence_topics.cpp
    fix/journal.cpp
    loader/glibc_order.cpp
    library_names.cpp
    loader/library_files.cpp
    loader/loader.cpp
    loader/host_environment.cpp
    loader/windows_order.cpp
    log/error_lines.cpp
    log/inf_reader.cpp
    log/log_reader.cpp
    log/plain_lines.cpp
    log/shapes.cpp
    log/squashed_text.cpp
    log/statuses.cpp
    log/text_file.cpp
    probe/host_probe_${WARPBENCH_SYSTEM}.cpp
    probe/installation_probe.cpp
    probe/places_${WARPBENCH_SYSTEM}.cpp
    probe/program_probe.cpp
    probe/python_probe.cpp
    probe/running_probe.cpp
    probe/system_probe.cpp
    probe/wine_probe.cpp
    python/extension_checks.cpp
    python/packages.cpp
    python/wheel_checks.cpp
    rules/build_inference.cpp
    rules/diagnose.cpp
    rules/inference.cpp
    rules/program_inference.cpp
    rules/python_inference.cpp
    rules/questions.cpp
    rules/rulebook.cpp
    rules/versions.cpp
    rules/wine_inference.cpp
    rules/wording.cpp
    kind.cpp
    settings.cpp
    snapshot_file.cpp)
target_link_libraries(core_doctor PUBLIC core_device core_output core_report core_wine)
if(WIN32)
    target_sources(core_doctor PRIVATE probe/adapters_windows.cpp)
    target_link_libraries(core_doctor PRIVATE cfgmgr32 setupapi)
endif()
warpbench_embed_data(core_doctor doctor/capabilities.tsv doctor/causes.txt doctor/patterns.tsv doctor/pytorch.tsv
    doctor/questions.tsv doctor/shapes.txt doctor/statuses.tsv doctor/toolkits.tsv)
