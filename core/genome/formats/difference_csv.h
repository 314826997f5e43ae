#pragma once

#include "core/genome/call/breakpoint_list.h"
#include "core/genome/call/differences.h"
#include "core/output/destination.h"

namespace warpbench::genome {

void writeDifferencesCsv(const Alignment& alignment, std::span<const Difference> differences,
                         const Destination& destination, const std::stop_token& stop = {});

void writeBreakpointsCsv(const Alignment& alignment, std::span<const BreakpointRow> rows,
                         const Destination& destination);

} // namespace warpbench::genome
