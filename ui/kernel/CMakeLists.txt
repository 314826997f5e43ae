warpbench_library(ui_kernel plots
    code_views.cpp
    kernel_page.cpp
    lab_view.cpp
    result_views.cpp
    source_document.cpp)
target_link_libraries(ui_kernel PUBLIC core_kernel ui_capture ui_device ui_report qscintilla::qscintilla)
warpbench_embed_data(ui_kernel kernels/matrix_product.cu kernels/reduction.cu kernels/stencil.cu kernels/transpose.cu
    kernels/vector_add.cu)
