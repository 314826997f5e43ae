#pragma once

#include "tests/fakes/fake_gpus.h"

#include <cstdint>
#include <string_view>

namespace warpbench::fake {

/// How much of an array that size the GPU works on. One with a profile has large arrays, and does only the
/// start.
std::uint64_t workedBytes(const FakeGpu& gpu, std::uint64_t sizeBytes);

/// Gives all of an array that was filled with a repeated table, though only its start was.
void readArray(const FakeGpu& gpu, void* target, const void* array, std::uint64_t sizeBytes);

void forgetArray(const void* array);

/// Does a kernel's work on the CPU, in host memory. Returns false for a kernel that it does not know.
bool runKernel(const FakeGpu& gpu, std::string_view name, std::uint64_t blocks, const void* arguments);

} // namespace warpbench::fake
