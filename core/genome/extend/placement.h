#pragma once

#include "core/genome/extend/path.h"
#include "core/genome/sequence/query_batch.h"

namespace warpbench::genome {

/// Part of a record, counted from 0 on the strand that was typed.
struct RecordRange {
    uint32_t record;
    uint32_t begin;
    uint32_t end;

    uint32_t length() const { return end - begin; }
};

/// Where a gapped alignment lies, as people read it.
struct Placement {
    RecordRange reference;
    RecordRange query;
    bool isReverse;
    EditCounts counts;
    uint32_t referenceRecordLength = 0;

    /// The query record is counted within the batch.
    static Placement of(const Path& path, const RecordTable& reference, const QueryBatch& batch)
    {
        const uint32_t record = reference.recordAt(path.reference);
        const QueryStrand strand = batch.strandAt(path.query);
        const uint32_t offset = strand.forwardOffset(path.query, path.queryLength());
        return {{record, reference.offsetIn(record, path.reference),
                 reference.offsetIn(record, path.referenceEnd)},
                {strand.record, offset, offset + path.queryLength()},
                strand.isReverse,
                EditCounts::of(path.edits),
                reference.length(record)};
    }
};

} // namespace warpbench::genome
