#pragma once

// The timelines of JAX and TensorFlow have no categories. What an event is follows from the names of its
// process and thread.

#include "core/trace/exchange/chrome_event.h"

#include <QString>

namespace warpbench::trace {

/// A thread of a process that stands for a GPU.
struct GpuTrack {
    int gpu = 0;
    std::optional<int> stream; ///< None for a track that shows other tracks' work again.
};

std::optional<GpuTrack> gpuTrackOf(const QString& processName, const QString& threadName);

/// As PyTorch would have written it. Its name may point into `name`.
ChromeEvent asGpuWork(ChromeEvent event, int gpu, int stream, std::string& name);

} // namespace warpbench::trace
