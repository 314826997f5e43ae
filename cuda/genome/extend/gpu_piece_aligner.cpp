#include "cuda/genome/extend/gpu_piece_aligner.h"

#include "core/base/error.h"
#include "cuda/driver/module.h"
#include "cuda/genome/extend/piece_kernels.h"

namespace warpbench::gpu {
namespace {

using namespace genome;

class GpuPieceAligner {
public:
    explicit GpuPieceAligner(std::shared_ptr<SharedGpu> gpu) : m_gpu(std::move(gpu)) {}
    ~GpuPieceAligner() { driver().cuCtxSetCurrent.status(m_gpu->gpu().context()); }
    Q_DISABLE_COPY_MOVE(GpuPieceAligner)

    AlignedPieces align(const PieceList& list, const std::stop_token& stop) const
    {
        AlignedPieces aligned;
        for (std::span pieces = list.pieces; !pieces.empty();
             pieces = list.pieces.subspan(aligned.answers.size())) {
            throwIfStopped(stop);
            // As many as fit, which is at least one.
            std::vector<uint32_t> scratchStarts{0};
            for (uint64_t bytes = 0; const Piece& piece : pieces) {
                const uint64_t scratchBytes = PieceScratch::bytesFor(piece);
                const uint64_t bases = piece.firstBase + piece.rows + piece.columns -
                                       pieces.front().firstBase; // With any between.
                bytes += scratchBytes + 64;
                if (bytes + (1 + sizeof(Edit)) * bases > m_gpu->workspaceBytes())
                    break;
                scratchStarts.push_back(scratchStarts.back() + static_cast<uint32_t>(scratchBytes / 32));
            }
            launch({pieces.first(scratchStarts.size() - 1), list.bases, list.scores}, scratchStarts, aligned);
        }
        return aligned;
    }

private:
    void launch(const PieceList& list, std::span<const uint32_t> scratchStarts, AlignedPieces& aligned) const
    {
        const std::size_t count = list.pieces.size();
        const uint64_t firstBase = list.pieces.front().firstBase;
        const Piece& last = list.pieces.back();
        const std::span bases =
            list.bases.first(last.firstBase + last.rows + last.columns).subspan(firstBase);
        const std::size_t firstAnswer = aligned.answers.size();
        const std::size_t firstEdit = aligned.edits.size();
        aligned.answers.resize(firstAnswer + count);

        SharedGpu::Turn turn(*m_gpu);
        const AlignPiecesArguments arguments{turn.upload(list.pieces),
                                             turn.upload(scratchStarts),
                                             turn.upload(bases) - firstBase,
                                             turn.take<std::uint8_t>(std::size_t{scratchStarts.back()} * 32),
                                             turn.take<AlignedPiece>(count),
                                             turn.take<Edit>(bases.size()),
                                             turn.takeCounter(),
                                             static_cast<uint32_t>(count),
                                             list.scores};
        turn.launch(m_kernels, count, arguments);
        uint32_t editCount = 0;
        turn.download(arguments.editCount, std::span(&editCount, 1));
        aligned.edits.resize(firstEdit + editCount);
        turn.download(arguments.edits, std::span(aligned.edits).subspan(firstEdit));
        turn.download(arguments.answers, std::span(aligned.answers).subspan(firstAnswer));
        for (AlignedPiece& answer : std::span(aligned.answers).subspan(firstAnswer))
            answer.firstEdit += static_cast<uint32_t>(firstEdit);
    }

    std::shared_ptr<SharedGpu> m_gpu;
    Module m_kernels{"piece_kernels"};
};

} // namespace

PieceAligner makeGpuPieceAligner(std::shared_ptr<SharedGpu> gpu)
{
    return [aligner = std::make_shared<GpuPieceAligner>(std::move(gpu))](
               const PieceList& list, const std::stop_token& stop) { return aligner->align(list, stop); };
}

} // namespace warpbench::gpu
