#include "core/align/gapped/extender.h"

#include "core/base/error.h"
#include "core/base/parallel.h"

#include <array>
#include <atomic>
#include <memory>

namespace warpbench::align {
namespace {

/// The scores of one step, by row. Row -1 exists too.
struct StepScores {
    using Scores = std::array<int32_t, maxExtensionLength + 3>;

    Scores best;
    Scores insertion;
    Scores deletion;

    void setUnreachable(int32_t row)
    {
        best[row + 1] = insertion[row + 1] = deletion[row + 1] = Cell::unreachable;
    }
};

/// Computes `count` cells, and returns the highest rank. Each pointer is at the row before the first. This is
/// the loop that the compiler must vectorise.
int32_t computeCells(const int32_t* __restrict lastBest, const int32_t* __restrict lastInsertion,
                     const int32_t* __restrict lastDeletion, const int32_t* __restrict olderBest,
                     const int32_t* __restrict reference, const int32_t* __restrict query,
                     int32_t* __restrict best, int32_t* __restrict insertion, int32_t* __restrict deletion,
                     std::uint8_t* __restrict moves, int32_t count)
{
    int32_t highest = Band::rank(Cell::unreachable, 0);
    for (int32_t offset = 0; offset < count; ++offset) {
        const Cell cell =
            nextCell(lastBest[offset + 1], lastInsertion[offset + 1], lastBest[offset], lastDeletion[offset],
                     olderBest[offset], reference[offset] == query[offset]);
        best[offset + 1] = cell.best;
        insertion[offset + 1] = cell.insertion;
        deletion[offset + 1] = cell.deletion;
        moves[offset] = static_cast<std::uint8_t>(cell.moves);
        highest = larger(highest, Band::rank(cell.best, offset));
    }
    return highest;
}

/// One thread's matrix, which is large enough for any extension.
class Matrix {
public:
    Extended extend(const ExtensionJob& job, const Extension& extension, std::vector<Edit>& edits)
    {
        begin();
        Band band(extension, static_cast<int32_t>(job.breakLength));
        while (band.advance()) {
            const int32_t step = band.step();
            if (step <= extension.referenceLength)
                m_reference[step] = extension.symbol(job.reference, extension.reference, step);
            if (step <= extension.queryLength)
                m_query[maxExtensionLength - step] = extension.symbol(job.query, extension.query, step);
            band.takeHighestRank(computeStep(band));
        }
        const auto movesAt = [&](Band::Place place) {
            return m_moves[place.step][place.row - m_firstRows[place.step]];
        };
        const uint32_t count = traceBack(band.end(), movesAt, m_edits.data());
        const auto first = static_cast<uint32_t>(edits.size());
        edits.insert(edits.end(), m_edits.begin(), m_edits.begin() + count);
        return {first, static_cast<std::uint16_t>(count), band.reachedTarget()};
    }

private:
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
    int32_t computeStep(const Band& band)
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
                            &next.deletion[row], m_moves[step].data(), band.rowCount());
    }

    std::array<StepScores, 3> m_scores;
    std::array<int32_t, maxExtensionLength + 1> m_reference;
    std::array<int32_t, maxExtensionLength + 1> m_query; ///< Backwards, so that a step reads it forwards.
    std::array<int32_t, maxSteps + 1> m_firstRows;
    std::array<Edit, maxSteps> m_edits;
    std::array<std::array<std::uint8_t, Band::ringSize>, maxSteps + 1> m_moves;
};

} // namespace

uint32_t ExtensionResults::appendEdits(std::span<const Edit> more)
{
    if (edits.size() + more.size() > std::numeric_limits<uint32_t>::max())
        throw Error(ErrorCode::Failed, "One query record has too many alignments.",
                    "Use unique anchors, or raise the shortest match or the shortest cluster.");
    edits.insert(edits.end(), more.begin(), more.end());
    return static_cast<uint32_t>(edits.size() - more.size());
}

ExtensionResults extendOnCpu(const ExtensionJob& job, const std::stop_token& stop)
{
    const std::span extensions = job.extensions;
    constexpr std::size_t chunkSize = 64;
    ExtensionResults results{std::vector<Extended>(extensions.size()), {}};
    std::vector<std::vector<Edit>> chunks(divideRoundingUp(extensions.size(), chunkSize));
    std::atomic<std::size_t> nextChunk = 0;
    parallelFor(std::min(chunks.size(), static_cast<std::size_t>(threadCount())),
                [&](std::size_t /*thread*/) {
                    const auto matrix = std::make_unique_for_overwrite<Matrix>();
                    for (std::size_t chunk = nextChunk++; chunk < chunks.size(); chunk = nextChunk++) {
                        throwIfStopped(stop);
                        const std::size_t end = std::min(extensions.size(), (chunk + 1) * chunkSize);
                        for (std::size_t index = chunk * chunkSize; index < end; ++index)
                            results.answers[index] = matrix->extend(job, extensions[index], chunks[chunk]);
                    }
                });

    uint32_t firstOfChunk = 0;
    for (std::size_t index = 0; index < extensions.size(); ++index) {
        if (index % chunkSize == 0)
            firstOfChunk = results.appendEdits(chunks[index / chunkSize]);
        results.answers[index].firstEdit += firstOfChunk;
    }
    return results;
}

} // namespace warpbench::align
