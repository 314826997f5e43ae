#pragma once

#include "core/genome/extend/edit_path.h"

namespace warpbench::genome {

struct CutPath {
    /// The start of an alignment on the other strand, in the positions of that strand.
    struct Inversion {
        EditPath path;
        uint32_t leastLength; ///< It is only a hairpin unless it grows to this.
    };

    struct Part {
        EditPath path;
        bool followsInversion = false;
        bool precedesInversion = false;
    };

    std::vector<Part> parts;
    std::vector<Inversion> inversions;
};

/// Keeps the parts of a path that score well. It is cut where its score falls by the Z-drop, and where a
/// stretch that aligns badly matches on the other strand. `queryLength` is that of the record.
CutPath cutPath(const EditPath& path, const SequencePair& pair, uint32_t queryLength,
                const AlignRules& rules);

} // namespace warpbench::genome
