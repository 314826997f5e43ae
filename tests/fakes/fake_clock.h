#pragma once

// The time of the fake driver's events and stamps. For a GPU with a profile, it moves only by what the real
// card would take for the work, going by its datasheet and by what its users have measured.

#include "tests/fakes/fake_gpus.h"

#include <cstdint>
#include <string_view>

namespace warpbench::fake {

struct Moment {
    double nanoseconds = 0;
    double cycles = 0;
};

Moment now(const FakeGpu& gpu);

void passKernel(const FakeGpu& gpu, std::string_view name, std::uint64_t blocks, const void* arguments);
void passHostCopy(const FakeGpu& gpu, std::size_t sizeBytes);
void passPeerCopy(const FakeGpu& from, const FakeGpu& to, std::size_t sizeBytes);

} // namespace warpbench::fake
