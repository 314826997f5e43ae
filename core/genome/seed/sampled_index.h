#pragma once

#include "core/genome/seed/sampled_index_view.h"
#include "core/genome/sequence/packed_text.h"

#include <string_view>

namespace warpbench::genome {

/// In `pattern`, 1 is a base that must agree, T one that may differ by a transition, and 0 any. `density` is
/// the share of positions that are sampled.
SeedShape seedShapeOf(std::string_view pattern, double density);

/// Builds and owns a SampledIndexView in host memory. The text must outlive it.
class SampledIndex {
public:
    SampledIndex(const PackedText& text, const SeedShape& shape, const std::stop_token& stop);

    const SampledIndexView& view() const { return m_view; }

private:
    BulkVector<uint32_t> m_starts;
    BulkVector<uint32_t> m_positions;
    SampledIndexView m_view;
};

} // namespace warpbench::genome
