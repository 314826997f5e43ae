#pragma once

#include <cstddef>
#include <cstdint>

namespace warpbench::test {

// CUB's device-wide calls. With null `scratch` they only set `scratchBytes`.
void cubSortPairs(void* scratch, std::size_t& scratchBytes, std::uint64_t* keys, std::uint64_t* spareKeys,
                  std::uint32_t* values, std::uint32_t* spareValues, std::uint32_t count);
void cubExclusiveSum(void* scratch, std::size_t& scratchBytes, std::uint32_t* values, std::uint32_t count);

} // namespace warpbench::test
