#include "core/genome/extend/piece_queue.h"

#include "core/base/error.h"
#include "core/base/parallel.h"

#include <array>
#include <limits>

namespace warpbench::genome {
namespace {

void unpack(StrandView text, uint32_t count, std::uint8_t* bases)
{
    for (uint32_t offset = 0; offset < count; offset += basesPerWord) {
        const uint64_t word = text.word(offset);
        for (uint32_t index = 0; index < std::min(basesPerWord, count - offset); ++index)
            bases[offset + index] = static_cast<std::uint8_t>(baseIn(word, index));
    }
}

/// A power of two. The pieces with fewer cells are to go to the GPU.
uint64_t cellLimitOfGpu(std::span<const Piece> pieces)
{
    // In what one core takes for a cell.
    constexpr uint64_t warpCost = 5;
    constexpr uint64_t launchCost = 300'000;
    std::array<uint64_t, 32> cellsByWidth{};
    for (const Piece& piece : pieces)
        cellsByWidth.at(static_cast<std::size_t>(std::bit_width(piece.cellCount()))) += piece.cellCount();
    std::pair best{std::numeric_limits<uint64_t>::max(), uint64_t{0}};
    uint64_t onCpu = 0;
    for (std::size_t width = cellsByWidth.size(); width-- > 0; onCpu += cellsByWidth[width]) {
        const uint64_t limit = uint64_t{1} << width;
        best = std::min(best, {2 * onCpu / static_cast<uint64_t>(threadCount()) +
                                   (width > 0 ? launchCost + warpCost * limit : 0),
                               limit});
    }
    return best.second;
}

} // namespace

AlignedPieces alignRequested(std::span<const PieceRequest> requests, const TwoPieceScores& scores,
                             const PieceAligner& align, const std::stop_token& stop)
{
    constexpr uint64_t basesAtOnce = 1 << 25;
    AlignedPieces all;
    for (std::vector<Piece> pieces; !requests.empty(); requests = requests.subspan(pieces.size())) {
        uint64_t baseCount = 0;
        for (pieces.clear(); pieces.size() < requests.size() && baseCount < basesAtOnce;) {
            Piece& piece = pieces.emplace_back(requests[pieces.size()].piece);
            piece.firstBase = std::exchange(baseCount, baseCount + piece.rows + piece.columns);
        }
        BulkVector<std::uint8_t> bases(baseCount);
        parallelChunks(pieces.size(), 1024, stop, [&](std::size_t begin, std::size_t end) {
            for (std::size_t index = begin; index < end; ++index) {
                const Piece& piece = pieces[index];
                unpack(requests[index].query, piece.rows, &bases[piece.firstBase]);
                unpack(requests[index].reference, piece.columns, &bases[piece.firstBase + piece.rows]);
            }
        });

        const AlignedPieces more = align({pieces, bases, scores}, stop);
        if (all.edits.size() + more.edits.size() > std::numeric_limits<uint32_t>::max())
            throw JobError("A query record has too many differences from the reference.",
                           "Split it into parts.");
        for (const AlignedPiece& answer : more.answers)
            all.answers.emplace_back(answer).firstEdit += static_cast<uint32_t>(all.edits.size());
        all.edits.insert(all.edits.end(), more.edits.begin(), more.edits.end());
    }
    return all;
}

PieceAligner withLongPiecesOnCpu(PieceAligner onGpu)
{
    return [onGpu = std::move(onGpu)](const PieceList& list, const std::stop_token& stop) {
        const uint64_t limit = cellLimitOfGpu(list.pieces);
        std::array<std::vector<Piece>, 2> shares;
        for (const Piece& piece : list.pieces)
            shares[piece.cellCount() < limit ? 0 : 1].push_back(piece);
        const std::array aligners{onGpu, PieceAligner(alignPiecesOnCpu)};
        std::array<AlignedPieces, 2> parts;
        parallelFor(shares[1].empty() ? 1 : 2, [&](std::size_t share) {
            parts[share] = aligners[share]({shares[share], list.bases, list.scores}, stop);
        });
        if (shares[1].empty())
            return std::move(parts[0]);

        const auto firstOfCpu = static_cast<uint32_t>(parts[0].edits.size());
        AlignedPieces all{{}, std::move(parts[0].edits)};
        all.edits.insert(all.edits.end(), parts[1].edits.begin(), parts[1].edits.end());
        for (std::array<std::size_t, 2> taken{}; const Piece& piece : list.pieces) {
            const std::size_t share = piece.cellCount() < limit ? 0 : 1;
            all.answers.emplace_back(parts[share].answers[taken[share]++]).firstEdit +=
                share == 0 ? 0 : firstOfCpu;
        }
        return all;
    };
}

} // namespace warpbench::genome
