#pragma once

#include "cuda/driver/gpu.h"
#include "tests/support/scratch.h"

#include <QTest>

#include <memory>

namespace warpbench::test {

/// For initTestCase(): opens the GPU, or skips the whole test and says why.
inline void openGpuOrSkip(std::unique_ptr<gpu::Gpu>& gpu)
{
    if (const std::optional<Error> error = errorFrom([&] { gpu = std::make_unique<gpu::Gpu>(); }))
        QSKIP(error->what());
}

} // namespace warpbench::test
