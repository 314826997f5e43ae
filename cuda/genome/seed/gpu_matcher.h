#pragma once

#include "core/genome/seed/matcher.h"
#include "cuda/driver/device_buffer.h"

namespace warpbench::gpu {

/// Where two texts are in GPU memory. Each is null if it is not there yet.
struct ResidentTexts {
    const uint64_t* reference = nullptr;
    const uint64_t* query = nullptr;
};

/// A matcher that lends its GPU, and the texts that are on it, to a later stage.
class GpuMatcher : public genome::Matcher {
public:
    virtual Gpu& gpu() = 0;

    /// Working memory that is kept between uses, though not its contents.
    virtual DeviceBuffer<std::uint8_t>& scratch() = 0;

    /// The reference takes the place of the index, unless it is that index's whole
    /// text.
    virtual ResidentTexts makeResident(std::span<const uint64_t> reference,
                                       std::span<const uint64_t> query) = 0;
};

genome::DeviceInfo deviceInfoOf(const Gpu& gpu);

/// Opens a GPU as the class Gpu does. Without `limits`, they follow the GPU's size and free memory.
std::unique_ptr<GpuMatcher> makeGpuMatcher(std::optional<int> index, std::uint64_t memoryCapBytes,
                                           std::optional<genome::SearchLimits> limits = std::nullopt);

} // namespace warpbench::gpu
