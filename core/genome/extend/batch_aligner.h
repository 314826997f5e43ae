#pragma once

#include "core/genome/extend/alignment.h"
#include "core/genome/extend/extend_options.h"
#include "core/genome/extend/extender.h"
#include "core/genome/seed/match_block.h"

namespace warpbench {
class PhaseLog;
}

namespace warpbench::genome {

/// A block whose matches may have given way to gapped alignments. It then has all those of its batch.
struct AlignedBlock : MatchBlock {
    std::vector<Alignment> alignments; ///< Their query records are counted within the batch.
};

using BatchExtender = std::function<ExtensionResults(std::span<const Extension>)>;

/// The block holds all the matches of a batch, and gets alignments in their place: by query record, then by
/// reference position. A thread takes a strand at a time.
AlignedBlock alignBatch(MatchBlock block, const RecordTable& reference, const ExtendOptions& options,
                        const BatchExtender& extend, PhaseLog& log, const std::stop_token& stop);

} // namespace warpbench::genome
