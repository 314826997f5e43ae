#pragma once

#include "core/base/channel.h"
#include "cuda/driver/arena.h"
#include "cuda/driver/device_buffer.h"
#include "cuda/driver/module.h"

#include <algorithm>

namespace warpbench::gpu {

/// A GPU that several threads use at once, each with a workspace and a stream. One batch seldom fills a large
/// card, and its copies then overlap another's kernels.
class SharedGpu {
public:
    /// Waits for a free workspace, and deals it out. The GPU is then current. Work on the default stream is
    /// ordered with that of every turn.
    class Turn : public Arena {
    public:
        explicit Turn(SharedGpu& shared) : Turn(shared, shared.m_free.pop().value_or(nullptr))
        {
            shared.m_gpu.makeCurrent();
        }

        ~Turn() { m_shared.m_free.push(m_workspace); } // NOLINT(bugprone-exception-escape): it has no stop.
        Q_DISABLE_COPY_MOVE(Turn)

        template <typename T>
        T* upload(std::span<const T> values)
        {
            T* copy = take<T>(values.size());
            driver().cuMemcpyHtoDAsync(addressOf(copy), values.data(), values.size_bytes(), m_stream);
            return copy;
        }

        /// A number that starts at 0.
        std::uint32_t* takeCounter()
        {
            static constexpr std::uint32_t zero = 0;
            return upload(std::span<const std::uint32_t>(&zero, 1));
        }

        template <typename Arguments>
        void launch(const Module& module, std::uint64_t itemCount, const Arguments& arguments) const
        {
            module.launch(itemCount, arguments, m_stream);
        }

        /// Waits for this turn's launches.
        template <typename T>
        void download(const T* devicePointer, std::span<T> values) const
        {
            driver().cuStreamSynchronize(m_stream); // A copy that waited would hold up other threads' copies.
            if (!values.empty())
                driver().cuMemcpyDtoHAsync(values.data(), addressOf(devicePointer), values.size_bytes(),
                                           m_stream);
            driver().cuStreamSynchronize(m_stream);
        }

    private:
        Turn(SharedGpu& shared, std::uint8_t* workspace)
            : Arena(workspace), m_shared(shared), m_workspace(workspace)
        {
        }

        SharedGpu& m_shared;
        CUstream m_stream = CU_STREAM_PER_THREAD; // NOLINT(performance-no-int-to-ptr)
        std::uint8_t* m_workspace;
    };

    /// Opens a GPU as the class Gpu does.
    SharedGpu(std::optional<int> index, std::uint64_t memoryCapBytes) : m_gpu(index, memoryCapBytes)
    {
        // With more, the launches on a small card could come near a display's watchdog.
        const std::uint64_t usefulBytes = std::uint64_t{m_gpu.multiprocessorCount()} << 23;
        constexpr std::uint64_t leastBytes = 48 << 20;
        m_memory.reserve(std::max(leastBytes, std::min(usefulBytes, m_gpu.availableBytes() / 16)));
        const std::uint64_t count =
            std::clamp<std::uint64_t>(m_memory.size() / (2 * leastBytes), 1, mostTurns);
        m_bytesEach = m_memory.size() / count / Turn::alignmentBytes * Turn::alignmentBytes;
        for (std::uint64_t turn = 0; turn < count; ++turn)
            m_free.push(m_memory.data() + turn * m_bytesEach);
    }

    ~SharedGpu() { driver().cuCtxSetCurrent.status(m_gpu.context()); }
    Q_DISABLE_COPY_MOVE(SharedGpu)

    /// Only one thread at a time may allocate or free on it.
    Gpu& gpu() { return m_gpu; }

    /// Of a turn, less what a few take() may cost.
    std::uint64_t workspaceBytes() const { return m_bytesEach - 16 * Turn::alignmentBytes; }

private:
    static constexpr std::uint64_t mostTurns = 8;

    Gpu m_gpu;
    DeviceBuffer<std::uint8_t> m_memory{m_gpu};
    std::uint64_t m_bytesEach = 0;
    Channel<std::uint8_t*> m_free{mostTurns, {}};
};

} // namespace warpbench::gpu
