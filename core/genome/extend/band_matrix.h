#pragma once

#include "core/genome/extend/extender.h"
#include "core/genome/extend/score_vector.h"

#include <array>
#include <optional>

namespace warpbench::genome {

/// One CPU thread's matrix, which is large enough for any extension.
template <typename Score>
class BandMatrix {
public:
    /// Appends the alignment to `edits`. There is none if its scores do not fit `Score`.
    template <unsigned VectorBytes>
    std::optional<Extended> extend(const ExtensionJob& job, const Extension& extension,
                                   std::vector<Edit>& edits)
    {
        // Any move from here still beats every move from an unreachable cell.
        const int32_t lowestSafe =
            unreachable + job.scores.match - 2 * smaller(job.scores.gapOpen, job.scores.mismatch);
        if (job.scores.match * smaller(extension.referenceLength, extension.queryLength) >
            std::numeric_limits<Score>::max())
            return std::nullopt;
        begin();
        const StepFiller<VectorBytes> filler(job.scores);
        const DirectedBases reference(job.reference, extension.reference, extension.isBackward);
        const DirectedBases query(job.query, extension.query, extension.isBackward);
        Band band(extension, static_cast<int32_t>(job.breakLength), job.scores);
        while (band.advance()) {
            const int32_t step = band.step();
            if (step <= extension.referenceLength)
                m_reference[step] = static_cast<Score>(reference.symbol(step));
            if (step <= extension.queryLength)
                m_query[maxExtensionLength - step] = static_cast<Score>(query.symbol(step));
            m_firstRows[step] = band.firstRow();
            const Extremes extremes = filler.fill(*this, band);
            if (extremes.lowest < lowestSafe)
                return std::nullopt;
            band.takeHighestRank(Band::rank(extremes.highest, extremes.lastOfHighest));
        }
        const auto movesAt = [&](Band::Place place) {
            return MovesRun{m_moves[place.step][place.row - m_firstRows[place.step]]};
        };
        const uint32_t count = traceBack(band.end(), movesAt, m_edits.data());
        const auto first = static_cast<uint32_t>(edits.size());
        edits.insert(edits.end(), m_edits.begin(), m_edits.begin() + count);
        return Extended{first, static_cast<std::uint16_t>(count), band.reachedTarget()};
    }

private:
    static constexpr Score unreachable = sizeof(Score) == 2 ? -32'000 : Cell::unreachable;

    /// Whole vectors are read and written, so rows have room past their ends.
    static constexpr std::size_t rowSize = maxExtensionLength + 3 + Band::ringSize;

    /// The scores of one step, by row. Row -1 exists too.
    struct StepScores {
        using Row = std::array<Score, rowSize>;

        Row best;
        Row insertion;
        Row deletion;

        void setUnreachable(int32_t row)
        {
            best[row + 1] = insertion[row + 1] = deletion[row + 1] = unreachable;
        }
    };

    struct Extremes {
        Score lowest;
        Score highest;
        Score lastOfHighest; ///< Its offset from the first row.
    };

    StepScores& scoresOf(int32_t step) { return m_scores[(step + 3) % 3]; }

    void begin()
    {
        for (const int32_t step : {-1, 0}) {
            for (const int32_t row : {-1, 0, 1})
                scoresOf(step).setUnreachable(row);
        }
        scoresOf(0).best[1] = 0;
        m_reference.front() = m_query[maxExtensionLength] = 0;
    }

    template <unsigned VectorBytes>
    class StepFiller {
    public:
        explicit StepFiller(const Scores& scores)
            : m_scores{inEveryLane(scores.match), inEveryLane(scores.mismatch), inEveryLane(scores.gapOpen),
                       inEveryLane(scores.gapExtend)}
        {
        }

        /// The band moves by at most a row a step, so only its nearest neighbours are ever read. Lanes past
        /// its end become unreachable, and there is always one.
        Extremes fill(BandMatrix& matrix, const Band& band) const
        {
            const int32_t step = band.step();
            const int32_t firstRow = band.firstRow();
            const int32_t rowCount = band.rowCount();
            const StepScores& older = matrix.scoresOf(step - 2);
            const StepScores& last = matrix.scoresOf(step - 1);
            StepScores& next = matrix.scoresOf(step);
            next.setUnreachable(firstRow - 1);

            const Vector none = inEveryLane(unreachable);
            const Vector end = inEveryLane(rowCount);
            Vector offsets = Lanes::laneNumbers();
            Vector lowest{};
            Vector highest = none;
            Vector lastOfHighest{};
            for (int32_t offset = 0; offset <= rowCount; offset += lanes, offsets += inEveryLane(lanes)) {
                const int32_t row = firstRow + offset;
                const auto cell = nextCells(
                    load(last.best[row + 1]), load(last.insertion[row + 1]), load(last.best[row]),
                    load(last.deletion[row]), load(older.best[row]),
                    load(matrix.m_reference[row]) == load(matrix.m_query[maxExtensionLength - step + row]));
                const auto isInside = offsets < end;
                const Vector best = isInside ? cell.best : none;
                storeVector(best, &next.best[row + 1]);
                storeVector(isInside ? cell.insertion : none, &next.insertion[row + 1]);
                storeVector(isInside ? cell.deletion : none, &next.deletion[row + 1]);
                Lanes::storeAsBytes(cell.moves, &matrix.m_moves[step][offset]);
                lowest = smaller(lowest, isInside ? cell.best : Vector{});
                lastOfHighest = highest > best ? lastOfHighest : offsets;
                highest = larger(highest, best);
            }
            const Vector top = Lanes::highest(highest);
            return {static_cast<Score>(~Lanes::first(Lanes::highest(~lowest))), Lanes::first(top),
                    Lanes::first(Lanes::highest(highest == top ? lastOfHighest : Vector{}))};
        }

    private:
        using Lanes = ScoreVector<Score, VectorBytes>;
        using Vector = typename Lanes::Vector;
        static constexpr int32_t lanes = Lanes::count;

        struct Cells {
            Vector best;
            Vector insertion;
            Vector deletion;
            Vector moves;
        };

        struct VectorScores {
            Vector match;
            Vector mismatch;
            Vector gapOpen;
            Vector gapExtend;
        };

        static Vector inEveryLane(int32_t score) { return Vector{} + static_cast<Score>(score); }
        static Vector load(const Score& first) { return loadVector<Vector>(&first); }

        /// From the cells a query base earlier, a reference base earlier, and both.
        Cells nextCells(Vector leftBest, Vector leftInsertion, Vector aboveBest, Vector aboveDeletion,
                        Vector diagonalBest, auto isMatch) const
        {
            const Vector newInsertion = leftBest + m_scores.gapOpen;
            const Vector newDeletion = aboveBest + m_scores.gapOpen;
            const Vector paired = diagonalBest + (isMatch ? m_scores.match : m_scores.mismatch);
            const Vector insertion = larger(leftInsertion + m_scores.gapExtend, newInsertion);
            const Vector deletion = larger(aboveDeletion + m_scores.gapExtend, newDeletion);
            const Vector best = larger(larger(paired, insertion), deletion);

            const auto code = [](auto value) { return inEveryLane(static_cast<int32_t>(value)); };
            const Vector pair = isMatch ? code(EditKind::Match) : code(EditKind::Mismatch);
            const Vector gap = deletion > insertion ? code(EditKind::Deletion) : code(EditKind::Insertion);
            return {best, insertion, deletion,
                    (best == paired ? pair : gap) |
                        (insertion > newInsertion ? code(Cell::insertionGoesOn) : code(0)) |
                        (deletion > newDeletion ? code(Cell::deletionGoesOn) : code(0))};
        }

        VectorScores m_scores;
    };

    std::array<StepScores, 3> m_scores;
    std::array<Score, rowSize> m_reference;
    std::array<Score, rowSize> m_query; ///< Backwards, so that a step reads it forwards.
    std::array<int32_t, maxSteps + 1> m_firstRows;
    std::array<Edit, maxSteps> m_edits;
    std::array<std::array<std::uint8_t, Band::ringSize>, maxSteps + 1> m_moves;
};

} // namespace warpbench::genome
