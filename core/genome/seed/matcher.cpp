#include "core/genome/seed/matcher.h"

#include "core/base/parallel.h"
#include "core/base/units.h"

namespace warpbench::genome {

IndexShape indexShapeFor(const Alphabet& alphabet, uint32_t textSize, uint32_t minLength)
{
    // About one bucket a suffix, and at most two. The largest table, of 4 GiB, must be well filled.
    const uint32_t bucketBits = std::min<uint32_t>(textSize >> 30 > 0 ? 30 : 29, std::bit_width(textSize));
    const uint32_t digitCount =
        std::max(1U, std::min({bucketBits / alphabet.digitBits, minLength, 64U >> alphabet.symbolShift}));
    return {static_cast<uint32_t>(alphabet.letters.size()), alphabet.digitBits, digitCount,
            textSize / 32 + 1};
}

void forEachWindow(const PackedText& query, SearchLimits limits,
                   const std::function<void(uint32_t begin, uint32_t end)>& search)
{
    for (uint32_t begin = 0, end = 0; begin < query.size(); begin = end) {
        end = begin + std::min(limits.windowPositions, query.size() - begin);
        search(begin, end);
    }
}

void handOnMatches(uint64_t count, uint32_t windowEnd, SearchLimits limits,
                   const std::function<void(uint64_t first, std::span<RawMatch>)>& expand,
                   const Matcher::MatchSink& sink)
{
    if (count == 0)
        sink({}, windowEnd);
    for (uint64_t first = 0; first < count;) {
        BulkVector<RawMatch> matches(std::min<uint64_t>(limits.blockMatches, count - first));
        expand(first, matches);
        first += matches.size();
        const uint32_t searchedTo = first == count ? windowEnd : matches.back().query;
        sink(std::move(matches), searchedTo);
    }
}

DeviceInfo cpuDeviceInfo()
{
    return {false, formatCount(threadCount(), "thread", "threads"), {}, 0};
}

} // namespace warpbench::genome
