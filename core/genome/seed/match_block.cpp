#include "core/genome/seed/match_block.h"

namespace warpbench::genome {

std::vector<std::span<RawMatch>> splitByStrand(std::span<RawMatch> matches, const QueryBatch& batch)
{
    std::vector<std::span<RawMatch>> strands;
    if (matches.empty())
        return strands;
    StrandCursor cursor(batch, matches.front().query);
    for (auto begin = matches.begin(), end = begin; begin != matches.end(); begin = end) {
        const uint32_t strandEnd = cursor.advanceTo(begin->query).end();
        end = std::find_if(begin, matches.end(),
                           [&](const RawMatch& match) { return match.query >= strandEnd; });
        strands.emplace_back(begin, end);
    }
    return strands;
}

} // namespace warpbench::genome
