#pragma once

#include <cstdint>
#include <vector>

namespace warpbench::align {

/// Counts the positions that lie in at least one interval. Adding one takes constant time however long it
/// is, and memory depends only on the number of positions.
class Coverage {
public:
    explicit Coverage(std::uint32_t size) : m_cells(size / cellSize + 1) {}

    /// `length` is at least 1.
    void add(std::uint32_t begin, std::uint32_t length);

    std::uint64_t coveredCount() const;

private:
    static constexpr std::uint32_t cellSize = 32;

    struct Cell {
        std::uint32_t mask = 0;      ///< Covered by the ends of intervals.
        std::uint32_t fullUntil = 0; ///< The cells after this one and before that one are covered whole.
    };

    std::vector<Cell> m_cells;
};

} // namespace warpbench::align
