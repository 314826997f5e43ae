#pragma once

#include "core/genome/formats/format_options.h"
#include "core/genome/formats/text_buffer.h"
#include "core/genome/seed/match_block.h"
#include "core/genome/sequence/reference.h"

namespace warpbench::genome {

/// Spells headers and matches as MUMmer 3 does, or as PAF.
class RowFormat {
public:
    RowFormat(const Reference& reference, const FormatOptions& options);

    void appendHeader(TextBuffer& out, const QueryBatch& batch, const QueryStrand& strand) const;
    void appendRow(TextBuffer& out, const QueryBatch& batch, const QueryStrand& strand,
                   const RawMatch& match) const;

    /// About how long a match's row is.
    std::size_t rowBytes(const RawMatch& match) const
    {
        return m_rowBytes + (m_showsText ? match.length : 0);
    }

private:
    void appendMummerRow(TextBuffer& out, const QueryStrand& strand, const RawMatch& match) const;
    void appendPafRow(TextBuffer& out, const QueryBatch& batch, const QueryStrand& strand,
                      const RawMatch& match) const;

    const Reference& m_reference;
    FormatOptions m_options;
    bool m_showsNames;
    bool m_showsText;
    std::size_t m_nameWidth = 0;
    std::size_t m_rowBytes = 0;
};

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
