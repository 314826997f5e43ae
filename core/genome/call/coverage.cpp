#include "core/genome/call/coverage.h"

#include <algorithm>
#include <bit>

namespace warpbench::genome {

void Coverage::add(std::uint64_t begin, std::uint32_t length)
{
    const std::uint64_t last = begin + length - 1;
    const std::uint32_t fromBegin = ~0U << (begin % cellSize);
    const std::uint32_t upToLast = ~0U >> (cellSize - 1 - last % cellSize);
    Cell& first = m_cells[begin / cellSize];
    if (begin / cellSize == last / cellSize) {
        first.mask |= fromBegin & upToLast;
        return;
    }
    first.mask |= fromBegin;
    first.fullUntil = std::max(first.fullUntil, static_cast<std::uint32_t>(last / cellSize));
    m_cells[last / cellSize].mask |= upToLast;
}

std::uint64_t Coverage::coveredCount() const
{
    std::uint64_t count = 0;
    std::uint32_t fullUntil = 0;
    for (std::size_t index = 0; index < m_cells.size(); ++index) {
        count +=
            index < fullUntil ? cellSize : static_cast<std::uint32_t>(std::popcount(m_cells[index].mask));
        fullUntil = std::max(fullUntil, m_cells[index].fullUntil);
    }
    return count;
}

} // namespace warpbench::genome
