#include "core/genome/chain/scored_chain.h"

#include <algorithm>
#include <numeric>
#include <optional>

namespace warpbench::genome {
namespace {

using Link = ScoredChain::Link;

/// Where a chain can be taken up after an anchor of another, and what is gained from there on.
struct Entry {
    std::size_t firstLink;
    std::int64_t gain;
};

std::optional<Entry> entryAfter(const Link& last, const ScoredChain& chain, const LinkRules& rules)
{
    const auto first = std::ranges::partition_point(chain.links, [&](const Link& link) {
        return link.referenceEnd() <= last.referenceEnd() || link.queryEnd() <= last.queryEnd();
    });
    if (first == chain.links.end())
        return std::nullopt;
    const std::int64_t referenceGap = std::int64_t{first->reference} - last.referenceEnd();
    const std::int64_t queryGap = std::int64_t{first->query} - last.queryEnd();
    if (std::max(referenceGap, queryGap) > rules.maxGap)
        return std::nullopt;
    const std::int64_t skipped = first == chain.links.begin() ? 0 : std::prev(first)->total;
    const std::int64_t overlap = std::max({std::int64_t{0}, -referenceGap, -queryGap});
    return Entry{static_cast<std::size_t>(first - chain.links.begin()),
                 chain.score() - skipped - (first->total - skipped) * overlap / first->length -
                     rules.costOf(static_cast<int32_t>(referenceGap), static_cast<int32_t>(queryGap))};
}

/// Where the two overlap, as around a tandem duplication, it changes over where that scores best.
void append(ScoredChain& chain, const ScoredChain& next, const LinkRules& rules)
{
    std::size_t kept = chain.links.size();
    Entry best = entryAfter(chain.links.back(), next, rules).value_or(Entry{next.links.size(), 0});
    for (std::size_t count = kept - 1; count > 0; --count) {
        const Link& last = chain.links[count - 1];
        const std::optional<Entry> entry = entryAfter(last, next, rules);
        if (entry && last.total + entry->gain > chain.links[kept - 1].total + best.gain) {
            kept = count;
            best = *entry;
        }
        if (!entry || entry->firstLink == 0)
            break;
    }
    chain.links.resize(kept);
    const std::int64_t offset = chain.score() + best.gain - next.score();
    for (const Link& link : std::span(next.links).subspan(best.firstLink))
        chain.links.emplace_back(link).total += offset;
    chain.unsureScore += next.unsureScore;
}

/// The best chain of chains that ends with one of them.
struct Ending {
    std::int64_t score;
    std::size_t previous; ///< Itself if there is none.
};

/// `chains` are by record and strand, and then by their ends on the query.
std::vector<Ending> endingsOf(std::span<const ScoredChain> chains, const LinkRules& rules)
{
    std::vector<Ending> endings;
    for (const ScoredChain& chain : chains) {
        const std::size_t index = endings.size();
        Ending best{chain.score(), index};
        for (std::size_t earlier = index;
             earlier-- > index - std::min<std::size_t>(index, 4UL * LinkRules::lookBack);) {
            const ScoredChain& other = chains[earlier];
            if (other.referenceRecord != chain.referenceRecord || other.isReverse != chain.isReverse ||
                other.links.back().queryEnd() + rules.maxGap < chain.links.front().query)
                break;
            if (const auto entry = entryAfter(other.links.back(), chain, rules);
                entry && entry->gain > 0 && endings[earlier].score + entry->gain > best.score)
                best = {endings[earlier].score + entry->gain, earlier};
        }
        endings.push_back(best);
    }
    return endings;
}

} // namespace

std::vector<ScoredChain> joinChains(std::vector<ScoredChain> chains, const LinkRules& rules)
{
    if (chains.size() < 2)
        return chains;
    std::ranges::stable_sort(chains, {}, [](const ScoredChain& chain) {
        return std::tuple(chain.isOutclassed, chain.referenceRecord, chain.isReverse,
                          chain.links.back().queryEnd());
    });
    const std::vector<Ending> endings =
        endingsOf({chains.begin(), std::ranges::find(chains, true, &ScoredChain::isOutclassed)}, rules);

    std::vector<std::size_t> ends(endings.size());
    std::iota(ends.begin(), ends.end(), 0);
    std::ranges::stable_sort(ends, std::greater(), [&](std::size_t end) { return endings[end].score; });
    std::vector<bool> isTaken(ends.size());
    std::vector<std::size_t> path;
    for (std::size_t index : ends) {
        for (path.clear(); !isTaken[index]; index = endings[index].previous) {
            isTaken[index] = true;
            path.push_back(index);
        }
        for (std::size_t step = path.size(); step-- > 1;)
            append(chains[path.back()], std::exchange(chains[path[step - 1]], {}), rules);
    }
    std::erase_if(chains, [](const ScoredChain& chain) { return chain.links.empty(); });
    std::ranges::stable_sort(chains, std::greater(), &ScoredChain::score);
    return chains;
}

} // namespace warpbench::genome
