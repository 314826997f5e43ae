#include "cuda/driver/copier.h"

#include "core/base/parallel.h"

#include <atomic>
#include <cstring>

namespace warpbench::gpu {

void Copier::upload(CUdeviceptr address, std::span<const std::byte> bytes)
{
    inPieces(bytes.size(), [&](const Piece& piece) {
        const void* source = &bytes[piece.offset];
        if (piece.pinned)
            source = std::memcpy(piece.pinned, source, piece.size);
        driver().cuMemcpyHtoDAsync(address + piece.offset, source, piece.size, piece.stream);
        driver().cuStreamSynchronize(piece.stream);
    });
}

void Copier::download(CUdeviceptr address, std::span<std::byte> bytes)
{
    inPieces(bytes.size(), [&](const Piece& piece) {
        std::byte* target = &bytes[piece.offset];
        driver().cuMemcpyDtoHAsync(piece.pinned ? piece.pinned : target, address + piece.offset, piece.size,
                                   piece.stream);
        driver().cuStreamSynchronize(piece.stream);
        if (piece.pinned)
            std::memcpy(target, piece.pinned, piece.size);
    });
}

void Copier::inPieces(std::size_t sizeBytes, const std::function<void(const Piece&)>& copy)
{
    constexpr std::size_t pieceBytes = 1 << 20;
    constexpr std::size_t laneCount = 6;
    if (sizeBytes == 0)
        return;
    const std::scoped_lock lock(m_mutex);
    while (m_streams.size() < (sizeBytes < largeBytes ? 1 : laneCount))
        m_streams.push_back(makeStream(CU_STREAM_NON_BLOCKING));
    if (sizeBytes < largeBytes) {
        copy({0, sizeBytes, m_streams.front().get(), nullptr});
        return;
    }
    if (!m_pinned)
        m_pinned = allocatePinned(laneCount * pieceBytes);
    std::atomic<std::size_t> next = 0;
    parallelFor(laneCount, [&](std::size_t lane) {
        driver().cuCtxSetCurrent(m_context);
        for (std::size_t offset = 0; (offset = next.fetch_add(pieceBytes)) < sizeBytes;)
            copy({offset, std::min(pieceBytes, sizeBytes - offset), m_streams[lane].get(),
                  static_cast<std::byte*>(m_pinned.get()) + lane * pieceBytes});
    });
}

} // namespace warpbench::gpu
