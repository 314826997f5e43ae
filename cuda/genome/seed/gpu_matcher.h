#pragma once

#include "core/genome/seed/matcher.h"

namespace warpbench::gpu {

class Gpu;

/// Where two texts are in GPU memory. Each is null if it is not there yet.
struct ResidentTexts {
    const uint64_t* reference = nullptr;
    const uint64_t* query = nullptr;
};

/// A matcher that lends its GPU, and the texts that are on it, to a later stage.
class GpuMatcher : public genome::Matcher {
public:
    virtual Gpu& gpu() = 0;

    /// Frees what else it can. The reference takes the place of the index, unless it is that index's whole
    /// text.
    virtual ResidentTexts keepOnly(std::span<const uint64_t> reference, std::span<const uint64_t> query) = 0;
};

genome::DeviceInfo deviceInfoOf(const Gpu& gpu);

/// Opens a GPU as the class Gpu does. Without `limits`, they follow the GPU's size and free memory.
std::unique_ptr<GpuMatcher> makeGpuMatcher(std::optional<int> index, std::uint64_t memoryCapBytes,
                                           std::optional<genome::SearchLimits> limits = std::nullopt);

} // namespace warpbench::gpu
