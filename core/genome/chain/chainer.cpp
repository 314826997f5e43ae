#include "core/genome/chain/chainer.h"

#include "core/base/error.h"

#include <map>

namespace warpbench::genome {
namespace {

using std::int64_t;

int64_t diagonalOf(const RawMatch& match)
{
    return static_cast<int64_t>(match.reference) - match.query;
}

uint64_t overlapOf(const RawMatch& match, const RawMatch& earlier)
{
    return genome::overlapOf(match, earlier.reference + earlier.length, earlier.query + earlier.length);
}

/// The best chain that ends in a match.
struct Link {
    uint32_t score = 0;
    uint32_t previous = none;
    bool isFollowed = false;
    bool isTaken = false;
};

/// A match looks only at the latest match of each nearby diagonal. So a satellite, where thousands of
/// diagonals run side by side, costs no more for each match than unique sequence does.
class Chainer {
public:
    Chainer(std::span<const RawMatch> matches, const RecordTable& reference, const ChainOptions& options)
        : m_matches(matches),
          m_reference(reference),
          m_options(options),
          m_widestSlack(slackAfter(options.maxGap)),
          m_links(matches.size())
    {
    }

    std::vector<Chain> run(const std::stop_token& stop)
    {
        std::size_t tidyAt = 0;
        for (uint32_t index = 0; index < m_matches.size(); ++index) {
            if (m_latest.size() >= tidyAt) {
                throwIfStopped(stop);
                std::erase_if(m_latest, [&](const auto& entry) {
                    return gapBetween(entry.second, index) > m_options.maxGap;
                });
                tidyAt = 2 * m_latest.size() + 8;
            }
            link(index);
        }
        return takeChains();
    }

private:
    int64_t gapBetween(uint32_t earlier, uint32_t later) const
    {
        return int64_t{m_matches[later].query} - m_matches[earlier].query - m_matches[earlier].length;
    }

    int64_t slackAfter(int64_t gap) const
    {
        return std::max(int64_t{m_options.diagonalSlack},
                        static_cast<int64_t>(m_options.diagonalShare * static_cast<double>(gap)));
    }

    void link(uint32_t index)
    {
        constexpr int maxNeighbours = 64; // On each side. Only a very wide slack admits more.
        const int64_t diagonal = diagonalOf(m_matches[index]);
        m_links[index].score = m_matches[index].length;

        const auto own = m_latest.lower_bound(diagonal);
        const auto scan = [&](auto entry, const auto& end) {
            for (int seen = 0;
                 entry != end && seen < maxNeighbours && std::abs(entry->first - diagonal) <= m_widestSlack;
                 ++entry, ++seen)
                consider(entry->second, index);
        };
        scan(own, m_latest.end());
        scan(std::make_reverse_iterator(own), m_latest.rend());
        m_latest.insert_or_assign(own, diagonal, index);
        if (const uint32_t previous = m_links[index].previous; previous != none)
            m_links[previous].isFollowed = true;
    }

    void consider(uint32_t earlier, uint32_t index)
    {
        const RawMatch& match = m_matches[index];
        const RawMatch& before = m_matches[earlier];
        const int64_t gap = gapBetween(earlier, index);
        const int64_t shift = std::abs(diagonalOf(match) - diagonalOf(before));
        const auto overlap = static_cast<int64_t>(overlapOf(match, before));
        const int64_t score = int64_t{m_links[earlier].score} + match.length - overlap - shift;
        if (gap <= m_options.maxGap && shift <= slackAfter(gap) && overlap < match.length &&
            score > m_links[index].score &&
            m_reference.recordAt(match.reference) == m_reference.recordAt(before.reference))
            m_links[index] = {static_cast<uint32_t>(score), earlier};
    }

    /// The best comes first, and a later one ends where it would share a match.
    std::vector<Chain> takeChains()
    {
        std::vector<uint32_t> tails;
        for (uint32_t index = 0; index < m_links.size(); ++index) {
            if (!m_links[index].isFollowed &&
                (m_links[index].previous != none || m_matches[index].length >= m_options.minCluster))
                tails.push_back(index);
        }
        std::ranges::stable_sort(tails, std::greater(), [&](uint32_t index) { return m_links[index].score; });

        std::vector<Chain> chains;
        for (const uint32_t tail : tails) {
            Chain chain;
            uint64_t total = 0;
            for (uint32_t index = tail; index != none && !std::exchange(m_links[index].isTaken, true);
                 index = m_links[index].previous) {
                chain.push_back(m_matches[index]);
                total += m_matches[index].length;
            }
            if (total >= m_options.minCluster)
                chains.push_back(trimmed({chain.rbegin(), chain.rend()}));
        }
        return chains;
    }

    static Chain trimmed(Chain chain)
    {
        for (std::size_t index = 1; index < chain.size(); ++index) {
            RawMatch& match = chain[index];
            const auto overlap = static_cast<uint32_t>(overlapOf(match, chain[index - 1]));
            match = {match.reference + overlap, match.query + overlap, match.length - overlap};
        }
        return chain;
    }

    std::span<const RawMatch> m_matches;
    const RecordTable& m_reference;
    const ChainOptions& m_options;
    int64_t m_widestSlack;
    std::vector<Link> m_links;
    std::map<int64_t, uint32_t> m_latest; ///< By diagonal.
};

} // namespace

std::vector<Chain> findChains(std::span<const RawMatch> matches, const RecordTable& reference,
                              const ChainOptions& options, const std::stop_token& stop)
{
    return Chainer(matches, reference, options).run(stop);
}

} // namespace warpbench::genome
