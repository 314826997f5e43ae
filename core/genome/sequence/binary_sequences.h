#pragma once

#include "core/input/text_source.h"

namespace warpbench::genome {

/// Appends the next part of a file as FASTA or FASTQ. Returns false, with nothing appended, at its end.
using SequenceDecoder = std::function<bool(BulkVector<char>& text)>;

/// For a 2bit or BAM file of which nothing has been read. Empty for any other.
SequenceDecoder decoderFor(TextSource& source);

} // namespace warpbench::genome
