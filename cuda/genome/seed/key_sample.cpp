#include "cuda/genome/seed/key_sample.h"

#include <algorithm>
#include <random>

namespace warpbench::gpu {
namespace {

constexpr uint32_t mostKeys = 1 << 15;

/// The share of its capacity that a part is expected to fill.
constexpr double filling = 0.8;

} // namespace

KeySample::KeySample(const genome::TextView& text)
    : m_textSize(text.size), m_keys(std::min(mostKeys, text.size))
{
    // One from each stretch, at a random place, since an even stride could keep step with a tandem repeat.
    std::minstd_rand random(text.size);
    for (uint64_t index = 0; index < m_keys.size(); ++index) {
        const uint64_t begin = index * text.size / m_keys.size();
        const uint64_t end = (index + 1) * text.size / m_keys.size();
        m_keys[index] = text.sortKey(static_cast<uint32_t>(begin + random() % (end - begin)));
    }
    std::ranges::sort(m_keys);
    for (std::size_t index = 0; index + m_longestRun < m_keys.size(); ++index) {
        while (index + m_longestRun < m_keys.size() && m_keys[index + m_longestRun] == m_keys[index])
            ++m_longestRun;
    }
}

uint32_t KeySample::leastCapacity() const
{
    const double share = static_cast<double>(m_longestRun) / static_cast<double>(m_keys.size()) / filling;
    return std::max(usualCapacity(m_textSize), static_cast<uint32_t>(std::min(1.0, share) * m_textSize));
}

std::vector<KeyRange> KeySample::ranges(uint32_t capacity) const
{
    const double share = capacity >= m_textSize ? 1 : filling * capacity / m_textSize;
    const auto keysEach = static_cast<std::ptrdiff_t>(
        std::max(m_longestRun, static_cast<std::size_t>(share * static_cast<double>(m_keys.size()))));
    std::vector<KeyRange> ranges{{0, ~uint64_t{0}}};
    for (auto first = m_keys.begin(); m_keys.end() - first > keysEach;) {
        first = std::lower_bound(first, m_keys.end(), first[keysEach]);
        ranges.back().last = *first - 1;
        ranges.push_back({*first, ~uint64_t{0}});
    }
    return ranges;
}

} // namespace warpbench::gpu
