warpbench_library(core_align core
    align_job.cpp
    device_selector.cpp
    digest.cpp
    exact_output.cpp
    example.cpp
    gapped_output.cpp
    job_settings.cpp
    kind.cpp
    mummer_dialect.cpp
    pipeline.cpp
    result/describe.cpp
    result/gapped_collector.cpp
    result/gapped_store.cpp
    result/match_store.cpp
    result/result_collector.cpp
    result/summary.cpp
    searcher.cpp
    settings.cpp
    shares.cpp
    view/aligned_columns.cpp
    view/genome_axis.cpp
    view/match_order.cpp
    view/place_search.cpp
    view/plot_layout.cpp
    view/plot_scene.cpp)
target_link_libraries(core_align PUBLIC core_formats)
