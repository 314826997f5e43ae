#pragma once

#include "core/genome/call/alignment.h"

#include <stop_token>

namespace warpbench::genome {

/// A place in a gapped alignment, counted from its start along the reference's strand.
struct AlignmentCursor {
    uint32_t column = 0;
    uint32_t reference = 0;
    uint32_t query = 0;
    uint32_t letter = 0; ///< Among those that differ.

    /// Moves `count` columns of one kind on.
    void advance(EditKind kind, uint32_t count);
};

/// A substituted base, or a whole insertion or deletion.
struct Difference {
    uint32_t match;
    Edit edit;
    AlignmentCursor at;
};

/// By reference position.
std::vector<Difference> listDifferences(const Alignment& alignment, bool onlyOneToOne,
                                        const std::stop_token& stop = {});

/// A difference as people read it. Positions count from 1, and in a sequence that lacks the bases they are
/// those of the base before. Letters are on the reference's strand.
struct DifferenceRow {
    DifferenceRow(const Alignment& alignment, const Difference& difference);

    const Match& match;
    const char* kind;
    uint32_t referencePosition;
    uint32_t queryPosition;
    std::string_view referenceLetters;
    std::string_view queryLetters;
};

/// The query position, from 1 and as typed, that lies `offset` bases into an alignment.
uint32_t queryPositionAt(const Alignment& alignment, std::size_t match, uint32_t offset);

} // namespace warpbench::genome
