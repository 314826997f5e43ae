#pragma once

#include "core/align/gapped/extender.h"
#include "core/align/output/match_block.h"

namespace warpbench {
class PhaseLog;
}

namespace warpbench::align {

using Extender = std::function<ExtensionResults(const QueryBatch&, std::span<const Extension>)>;

/// Each block holds all the matches of a batch, and gets paths in their place: by query record, then by
/// reference position. A thread takes a strand at a time.
void alignBatches(std::span<MatchBlock> blocks, const RecordTable& reference, const GappedOptions& options,
                  const Extender& extend, PhaseLog& log, const std::stop_token& stop);

} // namespace warpbench::align
