#include "core/genome/extend/piece_aligner.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <array>
#include <mutex>

// GCC would make a call to memmove of a part of the innermost loop.
#if defined(__linux__) && defined(__x86_64__) && !defined(__clang__)
#define WARPBENCH_WIDEST_VECTORS                                                                             \
    [[gnu::target_clones("avx2", "default"), gnu::flatten, gnu::optimize("no-tree-loop-distribute-patterns")]]
#else
#define WARPBENCH_WIDEST_VECTORS
#endif

namespace warpbench::genome {
namespace {

/// The lanes of one strip. Only an extension needs to know where each did best.
template <typename Score, bool TracksBest>
class Lanes {
public:
    /// `reversedColumns` points at the strip's first column, and has the others before it.
    void fillStrip(const Piece& piece, const TwoPieceScores scores, const PieceScratch& scratch,
                   const std::uint8_t* rowBases, const std::int16_t* reversedColumns, StripCourse& course)
    {
        const uint32_t width = piece.width();
        const uint32_t rows = std::min(stripRows, piece.rows - course.firstRow());
        for (uint32_t lane = 0; lane < stripRows; ++lane) {
            m_rowBases[lane] = lane < rows ? rowBases[course.firstRow() + lane] : 0;
            m_deletion[lane] = m_longDeletion[lane] = m_bestScore[lane] = unreachable;
            m_handed[0].best[lane + 1] = narrow(course.leftOf(lane + 1));
        }
        m_diagonal[0] = narrow(course.corner(scratch.lastRow));
        scratch.firstColumns[course.firstRow() / stripRows] = course.firstColumn();

        std::uint8_t* __restrict moves = scratch.moves + uint64_t{course.firstRow()} * piece.stepsInStrip();
        for (uint32_t step = 0; step < width + rows - 1; ++step, moves += stripRows) {
            Handed& last = m_handed[step % 2];
            Handed& next = m_handed[1 - step % 2];
            const auto handDown = [&](Handed& handed, uint32_t column) {
                const CellEdge above = course.above(scratch.lastRow, column);
                handed.best[0] = narrow(above.best);
                handed.gap[0] = narrow(above.gap);
                handed.longGap[0] = narrow(above.longGap);
            };
            if (step == 0)
                handDown(last, 0);
            handDown(next, step + 1);
            if (step < stripRows || (TracksBest && step >= width))
                takeStep<true>(static_cast<Score>(step), static_cast<Score>(width), last, next,
                               reversedColumns - step, scores);
            else
                takeStep<false>(static_cast<Score>(step), 0, last, next, reversedColumns - step, scores);
            for (uint32_t lane = 0; lane < stripRows; ++lane) // Bytes in the same loop would slow all of it.
                moves[lane] = static_cast<std::uint8_t>(m_moves[lane]);
            if (step >= stripRows - 1)
                scratch.lastRow[step + 1 - stripRows] = {next.best.back(), next.gap.back(),
                                                         next.longGap.back()};
        }

        const auto placeOf = [&](uint32_t lane) {
            return MatrixPlace{m_bestScore[lane], course.firstRow() + lane + 1,
                               course.firstColumn() + static_cast<uint32_t>(m_bestStep[lane]) - lane + 1};
        };
        const Score* first = m_bestScore.data();
        course.advance(placeOf(static_cast<uint32_t>(std::max_element(first, first + rows) - first)),
                       placeOf(rows - 1));
    }

private:
    static constexpr Score unreachable = sizeof(Score) == 2 ? -30'000 : unreachableScore;

    using PerLane = std::array<Score, stripRows>;

    /// What each lane handed down in one step. Before the first lane's stands the cell above the strip.
    struct Handed {
        std::array<Score, stripRows + 1> best;
        std::array<Score, stripRows + 1> gap;
        std::array<Score, stripRows + 1> longGap;
    };

    static Score narrow(int32_t score) { return static_cast<Score>(std::max<int32_t>(score, unreachable)); }

    /// A lane that has not begun must keep its scores. What one makes after its end only must not count as
    /// best.
    template <bool MayBeOutside>
    void takeStep(Score step, Score width, const Handed& __restrict last, Handed& __restrict next,
                  const std::int16_t* __restrict columnBases, const TwoPieceScores scores)
    {
        for (Score lane = 0; lane < Score{stripRows}; ++lane) {
            const EdgeScores<Score> left{last.best[lane + 1], m_deletion[lane], m_longDeletion[lane]};
            const EdgeScores<Score> above{last.best[lane], last.gap[lane], last.longGap[lane]};
            const auto cell =
                fillCell<Score>(m_diagonal[lane], left, above, m_rowBases[lane], columnBases[lane], scores);
            const bool isInside = !MayBeOutside || static_cast<std::make_unsigned_t<Score>>(step - lane) <
                                                       static_cast<std::make_unsigned_t<Score>>(width);
            const Score best = isInside ? cell.below.best : left.best;
            m_diagonal[lane] = above.best;
            m_deletion[lane] = isInside ? cell.right.gap : unreachable;
            m_longDeletion[lane] = isInside ? cell.right.longGap : unreachable;
            next.best[lane + 1] = best;
            next.gap[lane + 1] = cell.below.gap;
            next.longGap[lane + 1] = cell.below.longGap;
            m_moves[lane] = cell.moves;
            if constexpr (TracksBest) {
                const bool isBetter = (isInside ? best : unreachable) > m_bestScore[lane];
                m_bestStep[lane] = isBetter ? step : m_bestStep[lane];
                m_bestScore[lane] = isBetter ? best : m_bestScore[lane];
            }
        }
    }

    PerLane m_rowBases{};
    PerLane m_diagonal{};
    PerLane m_deletion{};
    PerLane m_longDeletion{};
    PerLane m_moves{};
    PerLane m_bestScore{};
    PerLane m_bestStep{};
    std::array<Handed, 2> m_handed{};
};

/// Scores of 16 bits are twice as fast, and give the same where no cell can come near their limits.
WARPBENCH_WIDEST_VECTORS void fillStrips(const Piece& piece, const TwoPieceScores& scores,
                                         const PieceScratch& scratch, const std::uint8_t* rowBases,
                                         const std::int16_t* lastColumn, StripCourse& course)
{
    const auto fill = [&](auto lanes) {
        while (!course.isDone())
            lanes.fillStrip(piece, scores, scratch, rowBases,
                            lastColumn + piece.columns - 1 - course.firstColumn(), course);
    };
    const uint64_t shared = std::min(piece.rows, piece.columns) + 2 * stripRows;
    const uint64_t furthest =
        shared * static_cast<uint32_t>(std::max(scores.bases.match, -scores.bases.transversion)) +
        static_cast<uint32_t>(scores.gapCost(piece.rows) + scores.gapCost(piece.columns));
    const bool isShort = furthest < 25'000;
    if (piece.zDrop > 0)
        isShort ? fill(Lanes<std::int16_t, true>()) : fill(Lanes<int32_t, true>());
    else
        isShort ? fill(Lanes<std::int16_t, false>()) : fill(Lanes<int32_t, false>());
}

} // namespace

AlignedPieces alignPiecesOnCpu(const PieceList& list, const std::stop_token& stop)
{
    AlignedPieces aligned{std::vector<AlignedPiece>(list.pieces.size()), {}};
    std::mutex mutex;
    parallelChunks(
        list.pieces.size(), list.pieces.size() / 256 + 1, stop, [&](std::size_t begin, std::size_t end) {
            BulkVector<std::uint8_t> memory;
            std::vector<std::int16_t> reversed;
            std::vector<Edit> edits;
            for (std::size_t index = begin; index < end; ++index) {
                const Piece& piece = list.pieces[index];
                memory.resize(std::max<std::size_t>(memory.size(), PieceScratch::bytesFor(piece)));
                const PieceScratch scratch(piece, memory.data());
                const std::uint8_t* rows = &list.bases[piece.firstBase];
                reversed.assign(piece.columns + 2 * stripRows, 0);
                std::reverse_copy(rows + piece.rows, rows + piece.rows + piece.columns,
                                  reversed.begin() + stripRows);

                StripCourse course(piece, list.scores);
                fillStrips(piece, list.scores, scratch, rows, &reversed[stripRows], course);
                Edit* first = course.traceBack(scratch);
                aligned.answers[index] = {static_cast<uint32_t>(edits.size()),
                                          static_cast<uint32_t>(scratch.editsEnd - first) & 0x7fffffff,
                                          course.hasDropped() ? 1U : 0U};
                edits.insert(edits.end(), first, scratch.editsEnd);
            }
            const std::scoped_lock lock(mutex);
            for (std::size_t index = begin; index < end; ++index)
                aligned.answers[index].firstEdit += static_cast<uint32_t>(aligned.edits.size());
            aligned.edits.insert(aligned.edits.end(), edits.begin(), edits.end());
        });
    return aligned;
}

} // namespace warpbench::genome
