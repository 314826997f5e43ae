#pragma once

#include "core/bench/server/acceptance.h"

namespace warpbench::bench {

/// The GPUs in a row, with the PCIe switches and CPUs above them and their NVLinks below.
Diagram topologyOf(const Acceptance& acceptance);

/// The speed of copies from each GPU to each other.
Diagram linkMatrixOf(const Acceptance& acceptance);

} // namespace warpbench::bench
