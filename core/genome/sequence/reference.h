#pragma once

#include "core/genome/sequence/alphabet.h"
#include "core/genome/sequence/packed_text.h"
#include "core/genome/sequence/sequence_set.h"

namespace warpbench::genome {

/// As many whole records as 32-bit positions can cover.
struct Volume {
    uint64_t start; ///< Of its text in the whole reference. Neighbours share the stop between them.
    PackedText text;

    uint32_t offsetOf(uint64_t position) const { return static_cast<uint32_t>(position - start); }
};

/// A reference ready to be indexed. Its positions are those of its record table.
struct Reference {
    /// Tests lower `maxVolumeSize`. A longer record has a volume to itself.
    Reference(SequenceSet sequences, bool onlyAcgt, const std::stop_token& stop,
              uint32_t maxVolumeSize = maxTextSize);

    const Volume& volumeAt(uint64_t position) const;

    std::string_view lettersOf(uint32_t record) const
    {
        return {letters.data() + records.starts[record], records.length(record)};
    }

    /// For a job that prints none. They stay if a later job may.
    void dropLetters()
    {
        if (!isKept)
            letters = BulkVector<char>();
    }

    RecordTable records;
    BulkVector<char> letters; ///< As typed.
    bool isKept = false;      ///< For the process's next job.
    std::uint64_t matchableNs = 0;
    Alphabet alphabet;
    std::vector<Volume> volumes;
};

} // namespace warpbench::genome
