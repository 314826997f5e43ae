#include "core/genome/seed/mum_filter.h"

#include "core/base/parallel.h"

namespace warpbench::genome {
namespace {

/// If a match's text occurs again in the strand, that copy extends to a candidate that covers the same part
/// of the reference. So the unique ones are those that no other contains. The rest get length 0.
void markRepeated(std::span<RawMatch> strand)
{
    std::ranges::sort(strand, [](const RawMatch& a, const RawMatch& b) {
        return a.reference != b.reference ? a.reference < b.reference : a.length > b.length;
    });
    uint64_t reach = 0;
    for (std::size_t index = 0; index < strand.size(); ++index) {
        RawMatch& match = strand[index];
        const uint64_t end = match.reference + match.length;
        const bool hasTwin = index + 1 < strand.size() && strand[index + 1].reference == match.reference &&
                             strand[index + 1].length == match.length;
        if (end <= reach || hasTwin)
            match.length = 0;
        reach = std::max(reach, end);
    }
}

} // namespace

MatchBlock MumFilter::filter(const MatchBlock& block, const std::stop_token& stop)
{
    const QueryBatch& batch = *block.batch;
    const uint32_t completeTo = block.endsBatch() ? block.searchedTo : batch.strandAt(block.searchedTo).start;
    m_held.insert(m_held.end(), block.matches.begin(), block.matches.end());
    const auto heldBack = std::ranges::lower_bound(m_held, completeTo, {}, &RawMatch::query);
    MatchBlock complete{block.batch, {m_held.begin(), heldBack}, completeTo};
    m_held.erase(m_held.begin(), heldBack);

    const std::vector<std::span<RawMatch>> strands = splitByStrand(complete.matches, batch);
    parallelChunks(strands.size(), strands.size() / 256 + 1, stop, [&](std::size_t begin, std::size_t end) {
        std::ranges::for_each(std::span(strands).subspan(begin, end - begin), markRepeated);
    });
    std::erase_if(complete.matches, [](const RawMatch& match) { return match.length == 0; });
    return complete;
}

} // namespace warpbench::genome
