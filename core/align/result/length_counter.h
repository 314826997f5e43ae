#pragma once

#include "core/align/result/summary.h"

namespace warpbench::align {

/// Counts lengths into bins that are equally wide on a logarithmic axis, four to each doubling.
class LengthCounter {
public:
    LengthCounter();

    void add(std::uint32_t length)
    {
        ++m_bins[length < m_binOfShort.size() ? m_binOfShort[length] : binOf(length)].count;
    }

    /// Those that are not empty.
    std::vector<LengthBin> bins() const;

private:
    std::uint8_t binOf(std::uint32_t length) const;

    std::vector<LengthBin> m_bins;
    std::vector<std::uint8_t> m_binOfShort; ///< Spares nearly all matches the search.
};

} // namespace warpbench::align
