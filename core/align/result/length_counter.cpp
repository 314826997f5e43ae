#include "core/align/result/length_counter.h"

#include <algorithm>
#include <cmath>

namespace warpbench::align {

using namespace genome;

LengthCounter::LengthCounter()
{
    constexpr int binsPerDoubling = 4;
    const auto edge = [](int step) {
        return static_cast<std::uint64_t>(std::ceil(std::exp2(1.0 * step / binsPerDoubling)));
    };
    for (int step = 0; step < 32 * binsPerDoubling; ++step)
        m_bins.push_back({edge(step), edge(step + 1), 0});
    for (std::uint32_t length = 0; length < 4096; ++length)
        m_binOfShort.push_back(binOf(length));
}

std::uint8_t LengthCounter::binOf(std::uint32_t length) const
{
    return static_cast<std::uint8_t>(std::ranges::upper_bound(m_bins, length, {}, &LengthBin::below) -
                                     m_bins.begin());
}

std::vector<LengthBin> LengthCounter::bins() const
{
    std::vector<LengthBin> filled = m_bins;
    std::erase_if(filled, [](const LengthBin& bin) { return bin.count == 0; });
    return filled;
}

} // namespace warpbench::align
