#pragma once

#include "core/genome/seed/index_view.h"
#include "core/genome/sequence/packed_text.h"
#include "core/job/job.h"

namespace warpbench::genome {

/// Owns the host memory behind an IndexView.
class CpuIndex {
public:
    CpuIndex(const PackedText& text, const IndexShape& shape, const JobContext& context);

    IndexView view() const
    {
        return {m_text, m_shape, m_suffixes.data(), m_bucketStarts.data(), m_preceded.data()};
    }

private:
    void tabulatePreceded(const std::stop_token& stop);

    TextView m_text;
    IndexShape m_shape;
    BulkVector<uint32_t> m_suffixes;
    BulkVector<uint32_t> m_bucketStarts;
    BulkVector<PrecededBlock> m_preceded;
};

} // namespace warpbench::genome
