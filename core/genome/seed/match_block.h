#pragma once

#include "core/genome/seed/search.h"
#include "core/genome/sequence/query_batch.h"

#include <memory>

namespace warpbench::genome {

/// Consecutive matches of one batch, in the order of the output.
struct MatchBlock {
    std::shared_ptr<const QueryBatch> batch;
    BulkVector<RawMatch> matches;
    uint32_t searchedTo = 0; ///< Every match that starts before this position is here or in an earlier block.

    bool endsBatch() const { return searchedTo == batch->text().size(); }
};

/// Follows the strands of a batch along matches that come strand by strand.
class StrandCursor {
public:
    StrandCursor(const QueryBatch& batch, uint32_t position)
        : m_batch(batch), m_index(batch.strandsUpTo(position) - 1), m_strand(batch.strand(m_index))
    {
    }

    const QueryStrand& advanceTo(uint32_t position)
    {
        while (position >= m_strand.end())
            m_strand = m_batch.strand(++m_index);
        return m_strand;
    }

    uint32_t index() const { return m_index; }

private:
    const QueryBatch& m_batch;
    uint32_t m_index;
    QueryStrand m_strand;
};

/// The matches of each strand that has any.
std::vector<std::span<RawMatch>> splitByStrand(std::span<RawMatch> matches, const QueryBatch& batch);

} // namespace warpbench::genome
