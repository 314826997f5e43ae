#include "cuda/driver/thread_per_item.h"
#include "cuda/genome/extend/piece_kernels.h"

namespace warpbench::gpu {
namespace {

using namespace genome;

/// What a lane gets from above: a cell, and its column's base.
struct FromAbove {
    CellEdge cell;
    int32_t base;
};

template <typename Shuffle>
__device__ FromAbove shuffled(const FromAbove& own, Shuffle shuffle)
{
    return {{shuffle(own.cell.best), shuffle(own.cell.gap), shuffle(own.cell.longGap)}, shuffle(own.base)};
}

__device__ MatrixPlace placeOfLane(const MatrixPlace& own, uint32_t lane)
{
    const auto from = [&](auto value) { return __shfl_sync(allLanes, value, static_cast<int>(lane)); };
    return {from(own.score), from(own.rows), from(own.columns)};
}

/// Every lane has its own copy of the course, and all move it alike.
__device__ void fillStrip(const Piece& piece, const TwoPieceScores& scores, const PieceScratch& scratch,
                          const std::uint8_t* bases, StripCourse& course)
{
    const uint32_t lane = laneIndex();
    const uint32_t width = piece.width();
    const uint32_t rows = smaller(stripRows, piece.rows - course.firstRow());
    const int32_t rowBase = lane < rows ? bases[course.firstRow() + lane] : 0;
    const std::uint8_t* columnBases = bases + piece.rows + course.firstColumn();
    std::uint8_t* moves =
        scratch.moves + Moves::placeOf(piece, course.firstRow() + lane, 0) - uint64_t{lane} * stripRows;
    if (lane == 0)
        scratch.firstColumns[course.firstRow() / stripRows] = course.firstColumn();

    const CellRule<int32_t> rule(scores, [](int32_t score) { return score; });
    int32_t diagonal = course.corner(scratch.lastRow);
    CellEdge left{course.leftOf(lane + 1), unreachableScore, unreachableScore};
    FromAbove handed{left, 0};
    FromAbove fetched{}; // The lanes fetch the next 32 cells above the strip together.
    MatrixPlace best{unreachableScore, course.firstRow() + lane + 1, 0};
    for (uint32_t step = 0; step < width + rows - 1; ++step, moves += stripRows) {
        if (step % stripRows == 0) {
            fetched = {course.above(scratch.lastRow, step + lane),
                       step + lane < width ? columnBases[step + lane] : 0};
            __syncwarp();
        }
        const FromAbove top = shuffled(fetched, [&](auto value) {
            return __shfl_sync(allLanes, value, static_cast<int>(step % stripRows));
        });
        const FromAbove neighbour =
            shuffled(handed, [](auto value) { return __shfl_up_sync(allLanes, value, 1); });
        const FromAbove above = lane == 0 ? top : neighbour;
        if (step - lane < width) {
            const auto cell = rule.fill(diagonal, left, above.cell, rowBase, above.base);
            left = cell.right;
            handed = {cell.below, above.base};
            *moves = static_cast<std::uint8_t>(cell.moves);
            if (lane == stripRows - 1)
                scratch.lastRow[step - lane] = cell.below;
            if (left.best > best.score)
                best = {left.best, best.rows, course.firstColumn() + step - lane + 1};
        }
        diagonal = above.cell.best;
    }
    __syncwarp();

    const int32_t highest = warpMaximum(lane < rows ? best.score : unreachableScore);
    const auto bestLane = static_cast<uint32_t>(
        __ffs(static_cast<int>(__ballot_sync(allLanes, best.score == highest ? 1 : 0))) - 1);
    course.advance(placeOfLane(best, bestLane), placeOfLane(best, rows - 1));
}

} // namespace

/// A lane owns a row of each strip. The first lane traces back.
extern "C" __global__ void __launch_bounds__(AlignPiecesArguments::blockThreads)
    alignPieces(AlignPiecesArguments arguments)
{
    const uint32_t index = blockIdx.x * AlignPiecesArguments::blockItems + threadIdx.x / stripRows;
    if (index >= arguments.pieceCount)
        return;
    const Piece piece = arguments.pieces[index];
    const PieceScratch scratch(piece, arguments.scratch + uint64_t{arguments.scratchStarts[index]} * 32);
    StripCourse course(piece, arguments.scores);
    while (!course.isDone())
        fillStrip(piece, arguments.scores, scratch, arguments.bases + piece.firstBase, course);

    uint32_t count = 0;
    uint32_t first = 0;
    if (laneIndex() == 0) {
        count = static_cast<uint32_t>(scratch.editsEnd - course.traceBack(scratch));
        first = atomicAdd(arguments.editCount, count);
        arguments.answers[index] = {first, count, course.hasDropped() ? 1U : 0U};
    }
    __syncwarp();
    count = __shfl_sync(allLanes, count, 0);
    first = __shfl_sync(allLanes, first, 0);
    for (uint32_t edit = laneIndex(); edit < count; edit += stripRows)
        arguments.edits[first + edit] = (scratch.editsEnd - count)[edit];
}

} // namespace warpbench::gpu
