#include "core/align/view/match_order.h"

#include "core/base/parallel.h"

namespace warpbench::align {

using namespace genome;

namespace {

struct Keyed {
    std::uint32_t major;
    std::uint32_t minor;
    std::uint32_t index;

    auto operator<=>(const Keyed&) const = default;
};

std::pair<std::uint32_t, std::uint32_t> keyOf(const MatchSet& set, std::size_t index, MatchField field)
{
    const Match& match = set.matches[index];
    switch (field) {
    case MatchField::Reference:
        return {match.referenceRecord, match.referenceStart};
    case MatchField::ReferenceStart:
        return {match.referenceStart, 0};
    case MatchField::Query:
        return {match.queryRecord, match.queryStart};
    case MatchField::QueryStart:
        return {match.queryStart, 0};
    case MatchField::Length:
        return {match.length, 0};
    case MatchField::Identity:
        return {static_cast<std::uint32_t>(set.identity(index) * std::numeric_limits<std::uint32_t>::max()),
                0};
    case MatchField::Quality:
        return {set.alignments[index].quality, 0};
    case MatchField::Strand:
        break;
    }
    return {match.isReverse, 0};
}

} // namespace

std::vector<std::uint32_t> sortedOrder(const MatchSet& set, MatchField field, bool descending,
                                       const std::stop_token& stop)
{
    // A merge sort in rounds, which uses every core and can stop between them.
    constexpr std::size_t firstWidth = 1 << 18;
    const std::uint32_t flip = descending ? ~0U : 0;
    BulkVector<Keyed> keys(set.matches.size());
    parallelChunks(keys.size(), firstWidth, stop, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            const auto [major, minor] = keyOf(set, index, field);
            keys[index] = {major ^ flip, minor ^ flip, static_cast<std::uint32_t>(index)};
        }
        std::sort(keys.data() + begin, keys.data() + end);
    });
    for (std::size_t width = firstWidth; width < keys.size(); width *= 2) {
        parallelChunks(keys.size(), 2 * width, stop, [&](std::size_t begin, std::size_t end) {
            std::inplace_merge(keys.data() + begin, keys.data() + std::min(begin + width, end),
                               keys.data() + end);
        });
    }

    std::vector<std::uint32_t> order(keys.size());
    std::ranges::transform(keys, order.begin(), &Keyed::index);
    return order;
}

} // namespace warpbench::align
