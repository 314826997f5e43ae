#pragma once

#include "core/job/job.h"
#include "core/kernel/tuning/tuning.h"

namespace warpbench::kernel {

/// Searches the space that a Kernel Tuner cache file has recorded. A budget of 0 is the usual one.
Tuning replay(const QString& cachePath, std::size_t budget, unsigned seed, QList<InputFile>& inputs,
              const JobContext& context);

} // namespace warpbench::kernel
