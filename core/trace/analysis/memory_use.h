#pragma once

#include "core/trace/trace.h"

namespace warpbench::trace {

/// How much GPU memory the program holds over time.
class MemoryUse {
public:
    /// The changes must outlive it.
    explicit MemoryUse(std::span<const MemoryChange> changes);

    bool isEmpty() const { return m_changes.empty(); }

    /// The most at any moment of `span`. It looks at only a few of many changes.
    std::int64_t peakIn(Span span) const;

private:
    static constexpr std::size_t blockSize = 256;

    std::span<const MemoryChange> m_changes;
    std::vector<std::int64_t> m_totals; ///< Before each change, and after the last.
    std::vector<std::int64_t> m_blockPeaks;
};

} // namespace warpbench::trace
