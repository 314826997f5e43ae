#include "core/identity/tree.h"

#include <numeric>

namespace warpbench::identity {
namespace {

/// Between the clusters that are left. Each has the place of one of its genomes.
class Distances {
public:
    explicit Distances(const Result& result)
        : m_count(result.count()),
          m_values(static_cast<std::size_t>(m_count) * m_count, static_cast<float>(Likeness().distance())),
          m_sizes(m_count, 1)
    {
        for (const Pair& pair : result.pairs)
            at(pair.query, pair.reference) = at(pair.reference, pair.query) =
                static_cast<float>(result.likeness(pair, pair.query).distance());
    }

    float& at(int one, int other) { return m_values[static_cast<std::size_t>(one) * m_count + other]; }

    /// `preferred` wins a tie, so that a chain of nearest neighbours ends. It may be -1.
    int nearestTo(int place, int preferred)
    {
        int nearest = preferred;
        for (int other = 0; other < m_count; ++other) {
            if (other != place && m_sizes[other] > 0 &&
                (nearest < 0 || at(place, other) < at(place, nearest)))
                nearest = other;
        }
        return nearest;
    }

    void merge(int kept, int lost)
    {
        const double share = static_cast<double>(m_sizes[lost]) / (m_sizes[kept] + m_sizes[lost]);
        for (int other = 0; other < m_count; ++other)
            at(other, kept) = at(kept, other) =
                static_cast<float>(at(kept, other) + share * (at(lost, other) - at(kept, other)));
        m_sizes[kept] += std::exchange(m_sizes[lost], 0);
    }

private:
    int m_count;
    std::vector<float> m_values;
    std::vector<int> m_sizes;
};

} // namespace

Tree::Tree(const Result& result) : nodes(result.count())
{
    Distances distances(result);
    std::vector<int> nodeAt(nodes.size());
    std::iota(nodeAt.begin(), nodeAt.end(), 0);
    for (std::vector<int> chain; std::ssize(nodes) < 2 * result.count() - 1;) {
        if (chain.empty())
            chain.push_back(0); // The lower of two places is kept, so this one always is.
        const int previous = chain.size() > 1 ? chain.end()[-2] : -1;
        if (const int nearest = distances.nearestTo(chain.back(), previous); nearest != previous) {
            chain.push_back(nearest);
            continue;
        }
        const auto [kept, lost] = std::minmax({chain.back(), previous});
        const double half = distances.at(kept, lost) / 2;
        const double height = std::max({half, nodes[nodeAt[kept]].height, nodes[nodeAt[lost]].height});
        nodes.push_back({nodeAt[kept], nodeAt[lost], height});
        nodeAt[kept] = static_cast<int>(nodes.size()) - 1;
        distances.merge(kept, lost);
        chain.resize(chain.size() - 2);
    }
    for (std::vector<int> waiting(nodes.empty() ? 0 : 1, static_cast<int>(nodes.size()) - 1);
         !waiting.empty();) {
        const int node = waiting.back();
        waiting.pop_back();
        if (nodes[node].left < 0)
            leaves.push_back(node);
        else
            waiting.insert(waiting.end(), {nodes[node].right, nodes[node].left});
    }
}

} // namespace warpbench::identity
