#include "core/genome/extend/piece_aligner.h"

#include "core/base/parallel.h"
#include "core/base/vector_width.h"
#include "core/genome/extend/score_vector.h"

#include <algorithm>
#include <array>
#include <mutex>

namespace warpbench::genome {
namespace {

/// Fills the strips of a piece, as many rows at a time as a vector has lanes. The first lane has the last of
/// those rows, so that the lanes' columns rise as they do in memory. Only an extension needs to know where
/// each row did best.
template <typename Score, unsigned Bytes, bool TracksBest>
class StripFiller {
public:
    /// `memory` is kept between pieces.
    StripFiller(const Piece& piece, const PieceList& list, const PieceScratch& scratch,
                std::vector<Score>& memory)
        : m_piece(piece),
          m_rule(list.scores, inEveryLane),
          m_scratch(scratch),
          m_rowBases(&list.bases[piece.firstBase])
    {
        const std::size_t stride = piece.width() + 3 * lanes;
        memory.assign(6 * stride + piece.columns + std::size_t{2} * lanes, 0);
        Score* first = memory.data() + lanes;
        m_above = {first, first + stride, first + 2 * stride};
        m_below = {first + 3 * stride, first + 4 * stride, first + 5 * stride};
        m_columnBases = first + 6 * stride;
        std::copy_n(m_rowBases + piece.rows, piece.columns, m_columnBases);
    }

    void fillStrip(StripCourse& course)
    {
        const uint32_t width = m_piece.width();
        for (uint32_t column = 0; column < width; ++column) {
            const CellEdge above = course.above(m_scratch.lastRow, column);
            m_above.best[column] = narrow(above.best);
            m_above.gap[column] = narrow(above.gap);
            m_above.longGap[column] = narrow(above.longGap);
        }
        m_scratch.firstColumns[course.firstRow() / stripRows] = course.firstColumn();
        const uint32_t rows = std::min(stripRows, m_piece.rows - course.firstRow());
        for (uint32_t row = 0; row < rows; row += lanes) {
            fillRows(row, course);
            std::swap(m_above, m_below);
        }
        for (uint32_t column = 0; column < width; ++column)
            m_scratch.lastRow[column] = {m_above.best[column], m_above.gap[column], m_above.longGap[column]};
        course.advance(std::ranges::max(std::span(m_bestOfRows).first(rows), {}, &MatrixPlace::score),
                       m_bestOfRows[rows - 1]);
    }

private:
    using Lanes = ScoreVector<Score, Bytes>;
    using Vector = typename Lanes::Vector;
    static constexpr uint32_t lanes = Lanes::count;
    static constexpr Score unreachable = sizeof(Score) == 2 ? -30'000 : unreachableScore;

    static Score narrow(int32_t score) { return static_cast<Score>(std::max<int32_t>(score, unreachable)); }

    static Vector load(const Score* place) { return loadVector<Vector>(place); }

    static Vector inEveryLane(int32_t score)
    {
        std::array<Score, lanes> scores{};
        scores.fill(narrow(score));
        return load(scores.data());
    }

    /// `firstRow` counts within the strip.
    void fillRows(uint32_t firstRow, const StripCourse& course)
    {
        const auto byRow = [&](const auto& valueOf) {
            std::array<Score, lanes> values{};
            for (uint32_t lane = 0; lane < lanes; ++lane)
                values[lane] = narrow(static_cast<int32_t>(valueOf(firstRow + lanes - 1 - lane)));
            return load(values.data());
        };
        const Vector rowBases = byRow(
            [&](uint32_t row) { return m_rowBases[std::min(course.firstRow() + row, m_piece.rows - 1)]; });
        const Vector none = inEveryLane(unreachable);
        const Vector width = inEveryLane(static_cast<int32_t>(m_piece.width()));
        Vector columns = byRow([&](uint32_t row) { return firstRow - row; });
        Vector diagonal =
            inEveryLane(firstRow == 0 ? course.corner(m_scratch.lastRow) : course.leftOf(firstRow));
        EdgeScores<Vector> left{byRow([&](uint32_t row) { return course.leftOf(row + 1); }), none, none};
        EdgeScores<Vector> handed = left;
        Vector bestScores = none;
        Vector bestColumns{};

        // Copies, since a store of bytes could change any member.
        const EdgeScores<Score*> above = m_above;
        const EdgeScores<Score*> below{m_below.best + 1 - lanes, m_below.gap + 1 - lanes,
                                       m_below.longGap + 1 - lanes};
        const Score* columnBases = m_columnBases + course.firstColumn() + 1 - lanes;
        const CellRule<Vector> rule = m_rule;
        std::uint8_t* moves = m_scratch.moves +
                              Moves::placeOf(m_piece, course.firstRow() + firstRow + lanes - 1, 0) -
                              std::size_t{lanes - 1} * stripRows;
        const auto takeStep = [&](uint32_t step, bool haveAllBegun) {
            const EdgeScores<Vector> top{Lanes::shifted(left.best, load(above.best + step)),
                                         Lanes::shifted(handed.gap, load(above.gap + step)),
                                         Lanes::shifted(handed.longGap, load(above.longGap + step))};
            const auto cell = rule.fill(diagonal, left, top, rowBases, load(columnBases + step));
            const auto ifBegun = [&](const Vector& now, const Vector& before) -> Vector {
                if (haveAllBegun)
                    return now;
                return columns >= 0 ? now : before;
            };
            left = {ifBegun(cell.right.best, left.best), ifBegun(cell.right.gap, none),
                    ifBegun(cell.right.longGap, none)};
            handed = cell.below;
            diagonal = top.best;
            // The later lanes land where the next steps write.
            storeVector(handed.best, below.best + step);
            storeVector(handed.gap, below.gap + step);
            storeVector(handed.longGap, below.longGap + step);
            Lanes::storeAsBytes(cell.moves, moves + std::size_t{step} * stripRows);
            if constexpr (TracksBest) {
                const Vector score = ifBegun(columns < width ? left.best : none, none);
                bestColumns = score > bestScores ? columns : bestColumns;
                bestScores = larger(score, bestScores);
            }
            columns += 1;
        };
        const uint32_t stepCount = m_piece.width() + lanes - 1;
        uint32_t step = 0;
        for (; step + 1 < lanes; ++step)
            takeStep(step, false);
        for (; step < stepCount; ++step)
            takeStep(step, true);

        std::array<std::array<Score, lanes>, 2> best{};
        storeVector(bestScores, best[0].data());
        storeVector(bestColumns, best[1].data());
        for (uint32_t lane = 0, row = firstRow + lanes - 1; TracksBest && lane < lanes; ++lane, --row)
            m_bestOfRows[row] = {best[0][lane], course.firstRow() + row + 1,
                                 course.firstColumn() + static_cast<uint32_t>(best[1][lane]) + 1};
    }

    const Piece& m_piece;
    CellRule<Vector> m_rule;
    const PieceScratch& m_scratch;
    const std::uint8_t* m_rowBases;
    Score* m_columnBases;
    EdgeScores<Score*> m_above{}; ///< These have room for a vector beyond both ends.
    EdgeScores<Score*> m_below{};
    std::array<MatrixPlace, stripRows> m_bestOfRows;
};

struct RowMemory {
    std::vector<NarrowScore> narrow;
    std::vector<int32_t> wide;
};

/// Scores of 16 bits are twice as fast, and give the same where no cell can come near their limits.
template <unsigned Bytes>
void fillStrips(const Piece& piece, const PieceList& list, const PieceScratch& scratch, RowMemory& memory,
                StripCourse& course)
{
    const auto fill = [&]<typename Score>(std::vector<Score>& rows) {
        const auto fillAll = [&](auto filler) {
            while (!course.isDone())
                filler.fillStrip(course);
        };
        if (piece.zDrop > 0)
            fillAll(StripFiller<Score, Bytes, true>(piece, list, scratch, rows));
        else
            fillAll(StripFiller<Score, Bytes, false>(piece, list, scratch, rows));
    };
    const TwoPieceScores& scores = list.scores;
    const uint64_t shared = std::min(piece.rows, piece.columns) + 2 * stripRows;
    const uint64_t furthest =
        shared * static_cast<uint32_t>(std::max(scores.bases.match, -scores.bases.transversion)) +
        static_cast<uint32_t>(scores.gapCost(piece.rows) + scores.gapCost(piece.columns));
    furthest < 25'000 ? fill(memory.narrow) : fill(memory.wide);
}

} // namespace

AlignedPieces alignPiecesOnCpu(const PieceList& list, const std::stop_token& stop)
{
    AlignedPieces aligned{std::vector<AlignedPiece>(list.pieces.size()), {}};
    std::mutex mutex;
    parallelChunks(
        list.pieces.size(), list.pieces.size() / 256 + 1, stop, [&](std::size_t begin, std::size_t end) {
            BulkVector<std::uint8_t> memory;
            RowMemory rows;
            std::vector<Edit> edits;
            for (std::size_t index = begin; index < end; ++index) {
                const Piece& piece = list.pieces[index];
                memory.resize(std::max<std::size_t>(memory.size(), PieceScratch::bytesFor(piece)));
                const PieceScratch scratch(piece, memory.data());

                StripCourse course(piece, list.scores);
                withWidestVectors(
                    [&]<unsigned Bytes> { fillStrips<Bytes>(piece, list, scratch, rows, course); });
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
