#pragma once

#include "core/genome/call/breakpoints.h"
#include "core/genome/call/differences.h"
#include "core/output/destination.h"

namespace warpbench::genome {

void writeDifferencesCsv(const AlignmentSet& set, std::span<const Difference> differences,
                         const Destination& destination, const std::stop_token& stop = {});

void writeBreakpointsCsv(const AlignmentSet& set, std::span<const Breakpoint> rows,
                         const Destination& destination);

} // namespace warpbench::genome
