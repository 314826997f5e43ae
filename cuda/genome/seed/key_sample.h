#pragma once

#include "cuda/genome/seed/suffix_kernels.h"

#include <vector>

namespace warpbench::gpu {

/// The sort keys of some of a text's suffixes, from which all can be split into parts of bounded size.
class KeySample {
public:
    /// `text` is in host memory.
    explicit KeySample(const genome::TextView& text);

    /// The smallest part that a text of this size is split into.
    static uint32_t usualCapacity(uint32_t textSize) { return textSize / 16 + 1; }

    /// More than usual where one key is very common, as in a long run of N, since equal keys stay together.
    uint32_t leastCapacity() const;

    /// They cover all keys, in order. None holds more than `capacity` suffixes, unless the sample is ten
    /// standard deviations off.
    std::vector<KeyRange> ranges(uint32_t capacity) const;

private:
    uint32_t m_textSize;
    std::vector<uint64_t> m_keys;
    std::size_t m_longestRun = 0;
};

} // namespace warpbench::gpu
