#pragma once

#include "core/genome/seed/index_view.h"
#include "core/job/job.h"

#include <span>

namespace warpbench::genome {

/// Fills a text's suffix array and the table of its buckets, on all cores.
void sortSuffixes(const TextView& text, const IndexShape& shape, std::span<uint32_t> suffixes,
                  std::span<uint32_t> bucketStarts, const JobContext& context);

} // namespace warpbench::genome
