#pragma once

#include "cuda/driver/handles.h"

#include <functional>
#include <mutex>
#include <span>

namespace warpbench::gpu {

/// Copies between ordinary host memory and a GPU, after earlier launches. The driver passes such memory
/// through pinned memory on one thread, at a sixth of the link's speed, so large copies use several here.
class Copier {
public:
    explicit Copier(CUcontext context) : m_context(context) {}

    void upload(CUdeviceptr address, std::span<const std::byte> bytes);
    void download(CUdeviceptr address, std::span<std::byte> bytes);

private:
    using PieceCopy = std::function<void(std::size_t offset, std::size_t size, std::byte* pinned)>;

    void inPieces(std::size_t sizeBytes, const PieceCopy& copy);

    CUcontext m_context;
    std::mutex m_mutex;
    PinnedMemory m_pinned;
};

} // namespace warpbench::gpu
