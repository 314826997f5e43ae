#include "core/trace/analysis/summary.h"

namespace warpbench::trace {

MemoryUse::MemoryUse(std::span<const MemoryChange> changes)
    : m_changes(changes), m_totals{0}, m_blockPeaks(changes.size() / blockSize + 1)
{
    for (const MemoryChange& change : changes) {
        std::int64_t& peak = m_blockPeaks[m_totals.size() / blockSize];
        peak = std::max(peak, m_totals.emplace_back(m_totals.back() + change.bytes));
    }
}

std::int64_t MemoryUse::peakIn(Span span) const
{
    const auto first = std::ranges::lower_bound(m_changes, span.beginNs, {}, &MemoryChange::timeNs);
    const auto last = std::ranges::upper_bound(m_changes, span.endNs, {}, &MemoryChange::timeNs);
    const auto end = static_cast<std::size_t>(last - m_changes.begin()) + 1;
    std::int64_t peak = 0;
    for (auto index = static_cast<std::size_t>(first - m_changes.begin()); index < end;) {
        const bool isWholeBlock = index % blockSize == 0 && index + blockSize <= end;
        peak = std::max(peak, isWholeBlock ? m_blockPeaks[index / blockSize] : m_totals[index]);
        index += isWholeBlock ? blockSize : 1;
    }
    return peak;
}

} // namespace warpbench::trace
