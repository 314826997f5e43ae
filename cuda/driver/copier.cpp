#include "cuda/driver/copier.h"

#include "core/base/parallel.h"

#include <atomic>
#include <cstring>

namespace warpbench::gpu {
namespace {

constexpr std::size_t pieceBytes = 1 << 20;
constexpr std::size_t laneCount = 8;

bool isLarge(std::size_t sizeBytes)
{
    return sizeBytes >= 4 * pieceBytes;
}

} // namespace

void Copier::upload(CUdeviceptr address, std::span<const std::byte> bytes)
{
    if (isLarge(bytes.size()))
        inPieces(bytes.size(), [&](std::size_t offset, std::size_t size, std::byte* pinned) {
            driver().cuMemcpyHtoD(address + offset, std::memcpy(pinned, &bytes[offset], size), size);
        });
    else if (!bytes.empty())
        driver().cuMemcpyHtoD(address, bytes.data(), bytes.size());
}

void Copier::download(CUdeviceptr address, std::span<std::byte> bytes)
{
    if (isLarge(bytes.size()))
        inPieces(bytes.size(), [&](std::size_t offset, std::size_t size, std::byte* pinned) {
            driver().cuMemcpyDtoH(pinned, address + offset, size);
            std::memcpy(&bytes[offset], pinned, size);
        });
    else if (!bytes.empty())
        driver().cuMemcpyDtoH(bytes.data(), address, bytes.size());
}

void Copier::inPieces(std::size_t sizeBytes, const PieceCopy& copy)
{
    const std::scoped_lock lock(m_mutex);
    if (!m_pinned)
        m_pinned = allocatePinned(laneCount * pieceBytes);
    driver().cuStreamSynchronize(nullptr); // Or else every lane would spin until the launches end.
    std::atomic<std::size_t> next = 0;
    parallelFor(laneCount, [&](std::size_t lane) {
        driver().cuCtxSetCurrent(m_context);
        for (std::size_t offset = 0; (offset = next.fetch_add(pieceBytes)) < sizeBytes;)
            copy(offset, std::min(pieceBytes, sizeBytes - offset),
                 static_cast<std::byte*>(m_pinned.get()) + lane * pieceBytes);
    });
}

} // namespace warpbench::gpu
