#pragma once

#include "core/align/index/alphabet.h"
#include "core/align/index/packed_text.h"
#include "core/align/input/sequence_set.h"
#include "core/align/options.h"

namespace warpbench::align {

/// As many whole records as 32-bit positions can cover.
struct Volume {
    uint64_t start; ///< Of its text in the whole reference. Neighbours share the stop between them.
    PackedText text;

    uint32_t offsetOf(uint64_t position) const { return static_cast<uint32_t>(position - start); }
};

/// A reference ready to be indexed. Its positions are those of its record table.
struct Reference {
    /// Tests lower `maxVolumeSize`. A longer record has a volume to itself.
    Reference(SequenceSet sequences, const MatchOptions& options, const std::stop_token& stop,
              uint32_t maxVolumeSize = maxTextSize);

    const Volume& volumeAt(uint64_t position) const;

    RecordTable records;
    BulkVector<char> letters; ///< As typed. A job that prints none may drop them.
    std::uint64_t matchableNs = 0;
    Alphabet alphabet;
    std::vector<Volume> volumes;
};

} // namespace warpbench::align
