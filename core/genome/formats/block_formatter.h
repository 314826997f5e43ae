#pragma once

#include "core/genome/formats/row_format.h"

namespace warpbench::genome {

/// Turns the blocks of a job, given in order, into text, on all cores.
class BlockFormatter {
public:
    using TextSink = std::function<void(std::vector<TextBuffer>)>;

    BlockFormatter(const Reference& reference, const FormatOptions& options) : m_format(reference, options) {}

    /// Hands the text on a few megabytes at a time, however long it is.
    void format(const MatchBlock& block, const TextSink& sink, const std::stop_token& stop);

private:
    /// One thread's share: some matches, and the headers of the strands from `firstHeader` up to `endHeader`.
    struct Slice {
        std::span<const RawMatch> matches;
        uint32_t firstHeader;
        uint32_t endHeader;
        std::size_t likelyBytes;
    };

    std::vector<Slice> slice(const MatchBlock& block);
    TextBuffer formatSlice(const QueryBatch& batch, const Slice& slice) const;

    RowFormat m_format;
    uint32_t m_headersDone = 0; ///< In the current batch.
};

} // namespace warpbench::genome
