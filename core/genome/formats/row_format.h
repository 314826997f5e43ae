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

} // namespace warpbench::genome
