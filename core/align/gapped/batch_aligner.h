#pragma once

#include "core/align/gapped/extender.h"
#include "core/align/gapped/path.h"
#include "core/align/output/match_block.h"

namespace warpbench {
class PhaseLog;
}

namespace warpbench::align {

using Extender = std::function<ExtensionResults(std::span<const Extension>)>;

/// Aligns a batch, given all its matches. The paths come by query record, then by reference position.
std::vector<Path> alignBatch(MatchBlock anchors, const RecordTable& reference, const GappedOptions& options,
                             const Extender& extend, PhaseLog& log, const std::stop_token& stop);

} // namespace warpbench::align
