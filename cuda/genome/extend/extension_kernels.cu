#include "cuda/driver/thread_per_item.h"
#include "cuda/genome/extend/extension_lane.h"

namespace warpbench::gpu {
namespace {

/// For a whole warp. Returns what the counter was.
__device__ uint32_t addOnce(uint32_t* counter, uint32_t count)
{
    return __shfl_sync(allLanes, laneIndex() == 0 ? atomicAdd(counter, count) : 0, 0);
}

template <bool MovesDown>
__device__ ExtensionLane::Outcome step(ExtensionLane& lane, const genome::Band& band)
{
    const auto neighbour = static_cast<int>((laneIndex() + (MovesDown ? 1 : 31)) % 32);
    const ExtensionLane::Edge own = lane.edge<MovesDown>();
    return lane.step<MovesDown>(band, {__shfl_sync(allLanes, own.best, neighbour),
                                       __shfl_sync(allLanes, own.gap, neighbour),
                                       __shfl_sync(allLanes, own.symbols, neighbour)});
}

/// Every lane has its own copy of the band, and all move it alike.
__device__ genome::Band fillBand(const ExtendArguments& arguments, genome::Extension extension,
                                 const WarpMatrix& matrix)
{
    genome::Band band(extension, arguments.breakLength, arguments.scores);
    ExtensionLane lane(laneIndex(), arguments, extension);
    for (int32_t firstRow = 0; band.advance(); firstRow = band.firstRow()) {
        const ExtensionLane::Outcome outcome =
            band.firstRow() != firstRow ? step<true>(lane, band) : step<false>(lane, band);
        matrix.store(band, laneIndex(), outcome.moves);
        band.takeHighestRank(warpMaximum(outcome.highestRank));
    }
    return band;
}

/// Each lane looks at one cell further back along the diagonal.
__device__ genome::MovesRun runAt(const WarpMatrix& matrix, genome::Band::Place place)
{
    const auto back = static_cast<int32_t>(laneIndex());
    const bool exists = place.step > 2 * back;
    const uint32_t own = exists ? matrix.movesAt({place.step - 2 * back, place.row - back}) : 0;
    const uint32_t first = __shfl_sync(allLanes, own, 0);
    const uint32_t others = __ballot_sync(allLanes, static_cast<int>(!exists || (own ^ first) % 4 != 0));
    return {first, others != 0 ? __ffs(static_cast<int>(others)) - 1 : 32};
}

} // namespace

/// A warp owns one extension at a time, and a lane four cells of each step.
extern "C" __global__ void __launch_bounds__(ExtendArguments::blockThreads) extend(ExtendArguments arguments)
{
    const WarpMatrix matrix(arguments, blockIdx.x * ExtendArguments::blockItems + threadIdx.x / 32);
    for (uint32_t index = addOnce(&arguments.counters->nextExtension, 1); index < arguments.extensionCount;
         index = addOnce(&arguments.counters->nextExtension, 1)) {
        const genome::Band band = fillBand(arguments, arguments.extensions[index], matrix);
        __syncwarp();
        const uint32_t count = genome::traceBack(
            band.end(), [&](genome::Band::Place place) { return runAt(matrix, place); }, matrix.edits);
        const uint32_t first = addOnce(&arguments.counters->editCount, count);
        __syncwarp();
        for (uint32_t edit = laneIndex(); edit < count; edit += 32)
            arguments.edits[first + edit] = matrix.edits[edit];
        arguments.answers[index] = {first, static_cast<std::uint16_t>(count), band.reachedTarget()};
        __syncwarp();
    }
}

} // namespace warpbench::gpu
