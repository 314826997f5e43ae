#include "core/genome/chain/query_claims.h"

#include <algorithm>

namespace warpbench::genome {
namespace {

/// A chain does not place what it leaps over, such as an inversion.
std::vector<QuerySpan> anchoredSpans(const ScoredChain& chain)
{
    constexpr uint32_t shortestLeap = 400;
    std::vector<QuerySpan> spans;
    for (const UngappedBlock& link : chain.links) {
        if (spans.empty() || link.query >= spans.back().end + shortestLeap)
            spans.push_back({link.query, 0});
        spans.back().end = link.queryEnd();
    }
    for (QuerySpan& span : spans)
        span = chain.flipped(span);
    return spans;
}

/// Anchors say only roughly how an alignment will score. A rival may lack those that the other is unsure of.
bool mayRival(const ScoredChain& chain, const ScoredChain& better, int32_t match)
{
    const std::int64_t sure = better.score() - better.unsureScore;
    return chain.score() >= std::min(sure * 8 / 10, sure - 48L * match);
}

} // namespace

void QueryClaims::claim(QuerySpan span, uint32_t owner)
{
    for (const QuerySpan part : freeIn(span))
        m_byEnd.emplace(part.end, Claim{part.begin, owner});
}

QueryClaims::Overlap QueryClaims::overlapWith(std::span<const QuerySpan> spans) const
{
    Overlap overlap;
    uint32_t longest = 0;
    for (const QuerySpan span : spans) {
        forEachIn(span, [&](QuerySpan part, uint32_t owner) {
            overlap.bases += part.length();
            overlap.owner = part.length() > longest ? owner : overlap.owner;
            longest = std::max(longest, part.length());
        });
    }
    return overlap;
}

void QueryClaims::forEachIn(QuerySpan span, const std::function<void(QuerySpan, uint32_t)>& take) const
{
    for (auto claim = m_byEnd.upper_bound(span.begin);
         claim != m_byEnd.end() && claim->second.begin < span.end; ++claim)
        take({std::max(span.begin, claim->second.begin), std::min(span.end, claim->first)},
             claim->second.owner);
}

std::vector<QuerySpan> QueryClaims::freeIn(QuerySpan span) const
{
    std::vector<QuerySpan> parts{span};
    forEachIn(span, [&](QuerySpan claimed, uint32_t /*owner*/) {
        parts.back().end = claimed.begin;
        parts.push_back({claimed.end, span.end});
    });
    std::erase_if(parts, [](QuerySpan part) { return part.length() == 0; });
    return parts;
}

QuerySpan QueryClaims::widened(QuerySpan span, QuerySpan bounds) const
{
    if (const auto next = m_byEnd.upper_bound(span.end); next != m_byEnd.end())
        bounds.end = std::max(span.end, next->second.begin);
    const auto around = m_byEnd.lower_bound(span.begin);
    if (around != m_byEnd.end() && around->second.begin < span.begin)
        bounds.begin = span.begin;
    else if (around != m_byEnd.begin())
        bounds.begin = std::prev(around)->first;
    return bounds;
}

ChainChoice chooseChains(std::span<const ScoredChain> chains, uint32_t secondariesEach, int32_t match)
{
    ChainChoice choice;
    QueryClaims claims;
    std::vector<uint32_t> secondaryCounts(chains.size());
    for (uint32_t index = 0; index < chains.size(); ++index) {
        const std::vector<QuerySpan> spans = anchoredSpans(chains[index]);
        uint64_t bases = 0;
        for (const QuerySpan span : spans)
            bases += span.length();
        if (const auto [claimed, parent] = claims.overlapWith(spans); 2 * claimed <= bases) {
            choice.primaries.push_back(index);
            for (const QuerySpan span : spans)
                claims.claim(span, index);
        } else if (mayRival(chains[index], chains[parent], match) &&
                   secondaryCounts[parent]++ < secondariesEach) {
            choice.secondaries.push_back(index);
        }
    }
    return choice;
}

} // namespace warpbench::genome
