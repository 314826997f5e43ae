#pragma once

#include "core/base/host_device.h"

#include <utility>

namespace warpbench::gpu {

/// Deals out GPU memory that another owns. Allocating and freeing take milliseconds, and wait for launches.
class Arena {
public:
    /// What each take() may cost beyond its elements.
    static constexpr std::uint64_t alignmentBytes = 256;

    explicit Arena(std::uint8_t* memory) : m_next(memory) {}

    /// The caller has made sure that it fits.
    template <typename T>
    T* take(std::size_t count)
    {
        const std::uint64_t bytes = divideRoundingUp(count * sizeof(T), alignmentBytes) * alignmentBytes;
        return reinterpret_cast<T*>(std::exchange(m_next, m_next + bytes));
    }

private:
    std::uint8_t* m_next;
};

} // namespace warpbench::gpu
