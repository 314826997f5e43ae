#pragma once

#include "core/genome/extend/extender.h"

#include <array>
#include <optional>

namespace warpbench::genome {

/// One CPU thread's matrix, which is large enough for any extension.
template <typename Score>
class BandMatrix {
public:
    /// Appends the alignment to `edits`. There is none if its scores do not fit `Score`.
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
        const DirectedBases reference(job.reference, extension.reference, extension.isBackward);
        const DirectedBases query(job.query, extension.query, extension.isBackward);
        Band band(extension, static_cast<int32_t>(job.breakLength), job.scores);
        while (band.advance()) {
            const int32_t step = band.step();
            if (step <= extension.referenceLength)
                m_reference[step] = static_cast<Score>(reference.symbol(step));
            if (step <= extension.queryLength)
                m_query[maxExtensionLength - step] = static_cast<Score>(query.symbol(step));
            const Extremes extremes = computeStep(band, job.scores);
            if (extremes.lowest < lowestSafe)
                return std::nullopt;
            band.takeHighestRank(Band::rank(extremes.highest, lastOffsetOf(extremes.highest, band)));
        }
        const auto movesAt = [&](Band::Place place) {
            return static_cast<uint32_t>(m_moves[place.step][place.row - m_firstRows[place.step]]);
        };
        const uint32_t count = traceBack(band.end(), movesAt, m_edits.data());
        const auto first = static_cast<uint32_t>(edits.size());
        edits.insert(edits.end(), m_edits.begin(), m_edits.begin() + count);
        return Extended{first, static_cast<std::uint16_t>(count), band.reachedTarget()};
    }

private:
    static constexpr Score unreachable = CellScores<Score>::unreachable;

    /// The scores of one step, by row. Row -1 exists too.
    struct StepScores {
        using Row = std::array<Score, maxExtensionLength + 3>;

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
    };

    StepScores& scoresOf(int32_t step) { return m_scores[(step + 3) % 3]; }

    void begin()
    {
        for (const int32_t step : {-1, 0}) {
            for (const int32_t row : {-1, 0, 1})
                scoresOf(step).setUnreachable(row);
        }
        scoresOf(0).best[1] = 0;
        m_reference.front() = m_query.back() = 0;
    }

    /// The band moves by at most a row a step, so only its nearest neighbours are ever read.
    Extremes computeStep(const Band& band, const Scores& scores)
    {
        const int32_t step = band.step();
        const int32_t row = m_firstRows[step] = band.firstRow();
        const StepScores& last = scoresOf(step - 1);
        StepScores& next = scoresOf(step);
        next.setUnreachable(row - 1);
        next.setUnreachable(row + band.rowCount());
        return computeCells(&last.best[row], &last.insertion[row], &last.deletion[row],
                            &scoresOf(step - 2).best[row], &m_reference[row],
                            &m_query[maxExtensionLength - step + row], &next.best[row], &next.insertion[row],
                            &next.deletion[row], m_moves[step].data(), band.rowCount(), scores);
    }

    /// Each pointer to scores is at the row before the first. The compiler must vectorise this loop and the
    /// next.
    static Extremes computeCells(const Score* __restrict lastBest, const Score* __restrict lastInsertion,
                                 const Score* __restrict lastDeletion, const Score* __restrict olderBest,
                                 const Score* __restrict reference, const Score* __restrict query,
                                 Score* __restrict best, Score* __restrict insertion,
                                 Score* __restrict deletion, Score* __restrict moves, int32_t count,
                                 Scores scores)
    {
        Score lowest = 0;
        Score highest = unreachable;
        for (int32_t offset = 0; offset < count; ++offset) {
            const CellScores<Score> cell =
                nextCell(lastBest[offset + 1], lastInsertion[offset + 1], lastBest[offset],
                         lastDeletion[offset], olderBest[offset], reference[offset] == query[offset], scores);
            best[offset + 1] = cell.best;
            insertion[offset + 1] = cell.insertion;
            deletion[offset + 1] = cell.deletion;
            moves[offset] = static_cast<Score>(cell.moves);
            lowest = smaller(lowest, cell.best);
            highest = larger(highest, cell.best);
        }
        return {lowest, highest};
    }

    int32_t lastOffsetOf(Score score, const Band& band)
    {
        const Score* best = &scoresOf(band.step()).best[band.firstRow() + 1];
        const auto count = static_cast<Score>(band.rowCount());
        Score found = 0;
        for (Score offset = 0; offset < count; ++offset)
            found = larger(found, best[offset] == score ? offset : Score{0});
        return found;
    }

    std::array<StepScores, 3> m_scores;
    std::array<Score, maxExtensionLength + 1> m_reference;
    std::array<Score, maxExtensionLength + 1> m_query; ///< Backwards, so that a step reads it forwards.
    std::array<int32_t, maxSteps + 1> m_firstRows;
    std::array<Edit, maxSteps> m_edits;
    std::array<std::array<Score, Band::ringSize>, maxSteps + 1> m_moves;
};

} // namespace warpbench::genome
