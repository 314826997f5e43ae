#pragma once

// Test data, and what the kernels must make of it, worked out on the host.

#include "cuda/bench/access_kernels.h"
#include "cuda/bench/arithmetic_kernels.h"
#include "cuda/bench/stream_kernels.h"

#include <cstring>
#include <span>
#include <vector>

namespace warpbench::gpu {

using Words = std::vector<uint32_t>;

/// The same bytes as another type.
template <typename To, typename From>
std::vector<To> recast(const std::vector<From>& values)
{
    std::vector<To> result(values.size() * sizeof(From) / sizeof(To));
    std::memcpy(result.data(), values.data(), result.size() * sizeof(To));
    return result;
}

/// Tables have lengths with an odd prime factor, so that data in the wrong place is wrong data.
Words randomWords(unsigned seed);

/// Whole numbers from -`limit` to `limit`, whose sums are exact in any order.
std::vector<double> smallNumbers(std::size_t count, int limit, unsigned seed);

/// The wrapping sum of the first `count` words of an array filled with `table`.
uint32_t sumOfRepeated(const Words& table, uint64_t count);

/// What sumPattern gives for `count` elements of an array filled with `table`.
uint32_t sumOfPattern(const Words& table, const AccessPattern& pattern, uint64_t count);

/// What one block of readBanks adds.
uint32_t sumOfBanks(const Words& table, uint32_t stride);

double dotOfRepeated(const std::vector<double>& b, const std::vector<double>& c, uint64_t count);

Words chainStarts(NumberType type);
Words chainEnds(const Words& starts, NumberType type, uint32_t steps);

/// How many numbers of that type a row of the left matrix holds.
uint32_t tensorDepth(TensorType type);

/// Whole numbers that are small enough for every sum to be exact.
Words tensorOperand(TensorType type, unsigned seed);
Words tensorSums(const Words& left, const Words& right, TensorType type, uint32_t rounds);

} // namespace warpbench::gpu
