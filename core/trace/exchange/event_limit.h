#pragma once

#include "core/trace/trace.h"

namespace warpbench::trace {

/// Refuses a file with more events than a trace keeps, before they have filled the memory.
struct EventLimit {
    QString fileName;
    std::uint64_t most = maxEvents;

    /// `share` is how much of the file those events took up. Once they are an eighth of the limit, the rest
    /// is taken to be as dense.
    void require(std::uint64_t count, double share = 1) const;
};

} // namespace warpbench::trace
