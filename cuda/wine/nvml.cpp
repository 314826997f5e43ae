#include "cuda/wine/library.h"

namespace warpbench::wine {

constexpr Library library{"nvml.dll", "libnvidia-ml.so.1", nullptr, "NVIDIA's driver", true};

} // namespace warpbench::wine
