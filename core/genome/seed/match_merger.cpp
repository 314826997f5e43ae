#include "core/genome/seed/match_merger.h"

#include "core/base/parallel.h"

#include <numeric>

namespace warpbench::genome {
namespace {

/// Stands for the reference position of a match that has several. It still covers others.
constexpr uint64_t repeated = std::numeric_limits<uint64_t>::max();

bool startsBefore(const RawMatch& a, const RawMatch& b)
{
    return a.query != b.query ? a.query < b.query : a.length > b.length;
}

/// The order of one index of the whole reference: by query position, then as the suffixes sort.
bool isListedBefore(const Reference& reference, const RawMatch& a, const RawMatch& b)
{
    if (a.query != b.query || a.reference == b.reference)
        return a.query < b.query;
    const Volume& first = reference.volumeAt(a.reference);
    const Volume& second = reference.volumeAt(b.reference);
    const TextView one = first.text.view();
    const TextView other = second.text.view();
    const uint32_t firstStart = first.offsetOf(a.reference);
    const uint32_t secondStart = second.offsetOf(b.reference);
    for (uint32_t length = std::min(a.length, b.length), words = 0;; ++words) {
        const uint64_t key = one.sortKey(firstStart + length);
        if (const uint64_t otherKey = other.sortKey(secondStart + length); key != otherKey)
            return key < otherKey;
        if (one.keyHasStop(key))
            return a.reference < b.reference;
        length += one.symbolsPerWord();
        if (isTimeToSkip(words))
            length += repeatedLength({one, firstStart + length}, {other, secondStart + length}, length);
    }
}

void dropCovered(BulkVector<RawMatch>& matches, uint32_t reach)
{
    auto kept = matches.begin();
    for (const RawMatch& match : matches) {
        if (match.query + match.length > reach) {
            reach = match.query + match.length;
            *kept++ = match;
        } else if (kept != matches.begin() && kept[-1].query == match.query &&
                   kept[-1].length == match.length) {
            kept[-1].reference = repeated;
        }
    }
    matches.erase(kept, matches.end());
}

} // namespace

MatchMerger::MatchMerger(const Reference& reference, uint32_t querySize, bool keepsAll, uint32_t tileSize)
    : m_reference(&reference),
      m_querySize(querySize),
      m_keepsAll(keepsAll),
      m_tileSize(tileSize),
      m_tiles(divideRoundingUp(querySize, tileSize))
{
}

void MatchMerger::add(std::span<const RawMatch> matches)
{
    for (const RawMatch& match : matches) {
        if (match.length == 0)
            continue;
        Tile& tile = m_tiles[match.query / m_tileSize];
        tile.matches.push_back(match);
        tile.reach = std::max(tile.reach, match.query + match.length);
    }
}

void MatchMerger::settle(const std::stop_token& stop)
{
    if (m_keepsAll)
        return;
    std::vector<uint32_t> reachBefore{0};
    for (const Tile& tile : m_tiles)
        reachBefore.push_back(std::max(reachBefore.back(), tile.reach));
    forEachTile(stop, [&](std::size_t index, Tile& tile) {
        const auto fresh = tile.matches.begin() + static_cast<std::ptrdiff_t>(tile.settledCount);
        if (!std::is_sorted(fresh, tile.matches.end(), startsBefore))
            std::sort(fresh, tile.matches.end(), startsBefore);
        std::ranges::inplace_merge(tile.matches, fresh, startsBefore);
        dropCovered(tile.matches, reachBefore[index]);
        tile.settledCount = tile.matches.size();
    });
}

void MatchMerger::handOn(const Matcher::MatchSink& sink, const std::stop_token& stop)
{
    forEachTile(stop, [&](std::size_t /*index*/, Tile& tile) {
        if (m_keepsAll)
            std::ranges::sort(tile.matches, std::bind_front(isListedBefore, std::cref(*m_reference)));
        else
            std::erase_if(tile.matches, [](const RawMatch& match) { return match.reference == repeated; });
    });
    uint64_t end = 0;
    for (Tile& tile : m_tiles)
        sink(std::move(tile.matches),
             static_cast<uint32_t>(std::min<uint64_t>(end += m_tileSize, m_querySize)));
}

uint64_t MatchMerger::sizeBytes() const
{
    return std::transform_reduce(m_tiles.begin(), m_tiles.end(), uint64_t{0}, std::plus(),
                                 [](const Tile& tile) { return tile.matches.size() * sizeof(RawMatch); });
}

void MatchMerger::forEachTile(const std::stop_token& stop,
                              const std::function<void(std::size_t, Tile&)>& work)
{
    parallelChunks(m_tiles.size(), 1, stop,
                   [&](std::size_t index, std::size_t /*end*/) { work(index, m_tiles[index]); });
}

} // namespace warpbench::genome
