#pragma once

#include "core/align/index/alphabet.h"
#include "core/align/index/packed_text.h"
#include "core/align/input/sequence_set.h"
#include "core/align/options.h"

namespace warpbench::align {

/// A reference ready to be indexed. Positions in its packed text are those of its record table.
struct Reference {
    Reference(SequenceSet sequences, const MatchOptions& options, const std::stop_token& stop);

    /// The letter at a position inside a match, in lower case.
    char letterAt(uint32_t position) const { return alphabet.letters[text.view().symbol(position)]; }

    RecordTable records;
    std::uint64_t matchableNs = 0;
    Alphabet alphabet;
    PackedText text;
    IndexShape shape{};
};

} // namespace warpbench::align
