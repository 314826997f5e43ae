#pragma once

#include <cstdint>

namespace warpbench::genome {

enum class Strands : std::uint8_t { Forward, Reverse, Both };

} // namespace warpbench::genome
