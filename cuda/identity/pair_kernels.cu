#include "cuda/identity/pair_kernels.h"

namespace warpbench::gpu {

/// One thread takes one tile of one pair through one step. Blocks are small, since tiles differ much in their
/// work.
extern "C" __global__ void __launch_bounds__(StepPairsArguments::blockThreads)
    stepPairs(const StepPairsArguments arguments)
{
    const uint32_t place = partitionPoint(
        0, arguments.pairCount, [&](uint32_t pair) { return arguments.endBlocks[pair] <= blockIdx.x; });
    const identity::PairView pair = arguments.pairs[place];
    const uint32_t tile =
        (blockIdx.x - (place == 0 ? 0 : arguments.endBlocks[place - 1])) * blockDim.x + threadIdx.x;
    if (tile < pair.tileCount)
        pair.take(arguments.step, arguments.index, tile);
}

} // namespace warpbench::gpu
