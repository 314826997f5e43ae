#pragma once

#include "core/input/text_source.h"

namespace warpbench::genome {

/// Appends the next part of a file as FASTA or FASTQ. Returns false, with nothing appended, at its end.
using SequenceDecoder = std::function<bool(BulkVector<char>& text)>;

/// What FASTQ cannot hold of a BAM file.
struct BamExtras {
    std::string header;
    /// A read's group in the output, by its group in the file. Empty for none.
    std::function<std::string(const std::string& id)> groupOf;
    std::vector<std::string> tags; ///< The decoder appends each read's, as read_tags.h has them.
};

/// For a 2bit or BAM file of which nothing has been read. Empty for any other. `extras` may be null.
SequenceDecoder decoderFor(TextSource& source, BamExtras* extras);

} // namespace warpbench::genome
