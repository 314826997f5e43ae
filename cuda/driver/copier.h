#pragma once

#include "cuda/driver/handles.h"

#include <functional>
#include <mutex>
#include <span>

namespace warpbench::gpu {

/// Copies between ordinary host memory and a GPU, alongside any launches, which it does not wait for. The
/// driver passes such memory through pinned memory on one thread, at a sixth of the link's speed. So large
/// copies use several threads here.
class Copier {
public:
    static constexpr std::size_t largeBytes = 4 << 20;

    explicit Copier(CUcontext context) : m_context(context) {}

    void upload(CUdeviceptr address, std::span<const std::byte> bytes);
    void download(CUdeviceptr address, std::span<std::byte> bytes);

private:
    struct Piece {
        std::size_t offset;
        std::size_t size;
        CUstream stream;
        std::byte* pinned; ///< Null if the copy is small.
    };

    void inPieces(std::size_t sizeBytes, const std::function<void(const Piece&)>& copy);

    CUcontext m_context;
    std::mutex m_mutex;
    std::vector<Stream> m_streams;
    PinnedMemory m_pinned;
};

} // namespace warpbench::gpu
