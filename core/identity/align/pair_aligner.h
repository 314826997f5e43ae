#pragma once

#include "core/align/device_selector.h"
#include "core/identity/align/genome.h"
#include "core/identity/align/pair_tally.h"

namespace warpbench::identity {

/// Aligns queries with one reference, and gives a tally for each. Several threads may call it at once.
using PairAligner = std::function<std::vector<Tally>(const SeedIndex&, std::span<const Genome* const>,
                                                     const std::stop_token&)>;

std::vector<Tally> alignOnCpu(const SeedIndex& index, std::span<const Genome* const> queries,
                              const std::stop_token& stop);

/// A GPU that has been opened.
struct PairGpu {
    /// Keeps as many of the genomes there as fit. They must outlive the aligner.
    std::function<PairAligner(const std::vector<const Genome*>&)> load;
    std::function<genome::DeviceInfo()> info;
};

struct GpuAccess : align::GpuDriver {
    std::function<PairGpu(std::optional<int> index, uint64_t memoryCapBytes)> open;
};

} // namespace warpbench::identity
