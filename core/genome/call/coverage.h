#pragma once

#include "core/base/bulk_vector.h"

#include <cstdint>

namespace warpbench::genome {

/// Counts the positions that lie in at least one interval. Adding one takes constant time however long it
/// is, and memory depends only on the number of positions.
class Coverage {
public:
    explicit Coverage(std::uint64_t size) : m_cells(size / cellSize + 1) {}

    /// `length` is at least 1.
    void add(std::uint64_t begin, std::uint32_t length);

    /// Makes a later add() at that position quicker.
    void expect(std::uint64_t begin) const { prefetch(&m_cells[begin / cellSize]); }

    std::uint64_t coveredCount() const;

private:
    static constexpr std::uint32_t cellSize = 32;

    struct Cell {
        std::uint32_t mask = 0;      ///< Covered by the ends of intervals.
        std::uint32_t fullUntil = 0; ///< The cells after this one and before that one are covered whole.
    };

    BulkVector<Cell> m_cells;
};

} // namespace warpbench::genome
