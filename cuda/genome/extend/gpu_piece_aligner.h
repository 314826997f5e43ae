#pragma once

#include "core/genome/extend/piece_aligner.h"
#include "cuda/driver/shared_gpu.h"

namespace warpbench::gpu {

genome::PieceAligner makeGpuPieceAligner(std::shared_ptr<SharedGpu> gpu);

} // namespace warpbench::gpu
