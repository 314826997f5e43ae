#include "cuda/driver/thread_per_item.h"
#include "cuda/genome/extend/extension_kernels.h"

namespace warpbench::gpu {
namespace {

__device__ uint32_t takeExtension(ExtensionCounters* counters)
{
    return __shfl_sync(allLanes, laneIndex() == 0 ? atomicAdd(&counters->nextExtension, 1) : 0, 0);
}

/// Every lane has its own copy of the band, and all move it alike.
__device__ genome::Band fillBand(const ExtendArguments& arguments, genome::Extension extension,
                                 std::uint16_t* moves)
{
    const auto laneBefore = static_cast<int>((laneIndex() + 31) % 32);
    genome::Band band(extension, arguments.breakLength, arguments.scores);
    ExtensionLane lane(laneIndex(), arguments, extension);
    for (; band.advance(); moves += 32) {
        const ExtensionLane::Edge own = lane.edge();
        const ExtensionLane::Outcome outcome = lane.step(
            band,
            {__shfl_sync(allLanes, own.best, laneBefore), __shfl_sync(allLanes, own.deletion, laneBefore),
             __shfl_sync(allLanes, own.querySymbols, laneBefore)},
            arguments.scores);
        moves[laneIndex()] = static_cast<std::uint16_t>(outcome.moves);
        band.takeHighestRank(warpMaximum(outcome.highestRank));
    }
    return band;
}

} // namespace

/// A warp owns one extension at a time, and a lane four cells of each step. The first lane traces back.
extern "C" __global__ void __launch_bounds__(ExtendArguments::blockThreads) extend(ExtendArguments arguments)
{
    const uint64_t warp = blockIdx.x * ExtendArguments::blockItems + threadIdx.x / 32;
    std::uint16_t* moves = arguments.warpMoves + warp * arguments.stepCapacity * 32;
    genome::Edit* edits = arguments.warpEdits + warp * arguments.stepCapacity;
    const auto claimEdits = [&](uint32_t count) { return atomicAdd(&arguments.counters->editCount, count); };

    for (uint32_t index = takeExtension(arguments.counters); index < arguments.extensionCount;
         index = takeExtension(arguments.counters)) {
        const genome::Band band = fillBand(arguments, arguments.extensions[index], moves);
        __syncwarp();
        if (laneIndex() == 0)
            arguments.answers[index] = answerOf(arguments, band, moves, edits, claimEdits);
        __syncwarp();
    }
}

} // namespace warpbench::gpu
