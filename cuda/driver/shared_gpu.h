#pragma once

#include "cuda/driver/device_buffer.h"

#include <mutex>

namespace warpbench::gpu {

/// A GPU on which several threads take turns, with one workspace for whoever has it.
class SharedGpu {
public:
    /// Holds the GPU, which is then current, and deals out its workspace.
    class Turn {
    public:
        explicit Turn(SharedGpu& shared) : m_lock(shared.m_mutex), m_workspace(shared.m_workspace)
        {
            shared.m_gpu.makeCurrent();
        }

        /// What each take() may cost beyond its elements.
        static constexpr std::uint64_t alignmentBytes = 256;

        /// The caller has made sure that it fits.
        template <typename T>
        T* take(std::size_t count)
        {
            const std::uint64_t bytes =
                (count * sizeof(T) + alignmentBytes - 1) / alignmentBytes * alignmentBytes;
            return reinterpret_cast<T*>(m_workspace.data() +
                                        std::exchange(m_takenBytes, m_takenBytes + bytes));
        }

        template <typename T>
        T* upload(std::span<const T> values)
        {
            T* copy = take<T>(values.size());
            driver().cuMemcpyHtoD(addressOf(copy), values.data(), values.size_bytes());
            return copy;
        }

    private:
        std::scoped_lock<std::mutex> m_lock;
        const DeviceBuffer<std::uint8_t>& m_workspace;
        std::uint64_t m_takenBytes = 0;
    };

    /// Opens a GPU as the class Gpu does.
    SharedGpu(std::optional<int> index, std::uint64_t memoryCapBytes) : m_gpu(index, memoryCapBytes)
    {
        // With more, a launch on a small card could come near a display's watchdog.
        constexpr std::uint64_t leastBytes = 48 << 20;
        const std::uint64_t usefulBytes = std::uint64_t{m_gpu.multiprocessorCount()} << 23;
        m_workspace.reserve(std::max(leastBytes, std::min(usefulBytes, m_gpu.availableBytes() / 16)));
    }

    ~SharedGpu() { driver().cuCtxSetCurrent.status(m_gpu.context()); }
    Q_DISABLE_COPY_MOVE(SharedGpu)

    /// Its memory is to be used only during a turn.
    Gpu& gpu() { return m_gpu; }

    /// Less what a few take() may cost.
    std::uint64_t workspaceBytes() const { return m_workspace.size() - 16 * Turn::alignmentBytes; }

private:
    Gpu m_gpu;
    std::mutex m_mutex;
    DeviceBuffer<std::uint8_t> m_workspace{m_gpu};
};

} // namespace warpbench::gpu
