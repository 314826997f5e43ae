#include "core/trace/structure/breakdown_parts.h"

#include <QRegularExpression>

#include <map>
#include <unordered_map>

namespace warpbench::trace {
namespace {

/// Ranges with the same names all the way up are one node. The root is the first.
class RangeTree {
public:
    explicit RangeTree(const Structure& structure) : m_structure(structure), m_trace(structure.trace()) {}

    /// `mainThread` is the lane that has the steps, if one does.
    void add(EventIndex kernel, const Lane* mainThread)
    {
        const EventIndex range =
            m_structure.rangeAround(kernel, [this](const Event& event) { return !labelOf(event).isEmpty(); });
        // What another thread launches, as in a backward pass, goes under what the main one does meanwhile.
        const bool isElsewhere =
            mainThread != nullptr && (range == noEvent || &m_trace.laneOf(range) != mainThread);
        const std::size_t root =
            isElsewhere ? nodeOf(innermostAt(*mainThread, m_structure.launchNsOf(kernel)), 0) : 0;
        for (std::size_t node = nodeOf(range, root); node != 0; node = m_nodes[node].parent) {
            m_nodes[node].cost.gpuNs += static_cast<double>(m_trace.events[kernel].durationNs);
            ++m_nodes[node].cost.kernels;
        }
        m_wholeNs += static_cast<double>(m_trace.events[kernel].durationNs);
    }

    /// Each node before those under it, and without the small ones.
    QList<Cost> rows() const
    {
        constexpr double leastShare = 0.005;
        QList<Cost> rows;
        for (std::vector<std::size_t> waiting{0}; !waiting.empty() && rows.size() < Breakdown::maxListed;) {
            const Node& node = m_nodes[waiting.back()];
            waiting.pop_back();
            if (&node != m_nodes.data())
                rows << node.cost;
            const auto first = std::ssize(waiting);
            for (const auto& [name, child] : node.children) {
                if (m_nodes[child].cost.gpuNs > leastShare * m_wholeNs)
                    waiting.push_back(child);
            }
            std::ranges::stable_sort(waiting.begin() + first, waiting.end(), {},
                                     [this](std::size_t child) { return m_nodes[child].cost.gpuNs; });
        }
        return rows;
    }

private:
    static constexpr int maxDepth = 12;

    struct Node {
        std::size_t parent = 0;
        Cost cost = {};
        std::map<QString, std::size_t> children = {};
    };

    /// Without the number of its instance. Empty for an operator or a plain function.
    const QString& labelOf(const Event& range)
    {
        static const QRegularExpression clutter(R"(\Ann\.Module: |[_# ]\d+\z)");
        const auto [entry, isNew] = m_labels.try_emplace(range.action);
        const Action& action = m_trace.actionOf(range);
        if (isNew && (action.role == Role::Plain || m_trace.nameOf(range).starts_with("nn.Module: ")))
            entry->second = toQString(m_trace.nameOf(range)).remove(clutter);
        return entry->second;
    }

    EventIndex innermostAt(const Lane& lane, std::int64_t timeNs) const
    {
        const auto laneNumber = static_cast<std::uint32_t>(&lane - m_trace.lanes.data());
        const Event* innermost = nullptr;
        for (const Row& row : std::ranges::equal_range(m_trace.rows, laneNumber, {}, &Row::lane)) {
            for (const Event& range : m_trace.eventsIn(row, {timeNs, timeNs})) {
                if (innermost == nullptr || range.durationNs < innermost->durationNs)
                    innermost = &range;
            }
        }
        return innermost == nullptr ? noEvent : m_trace.indexOf(*innermost);
    }

    std::size_t nodeOf(EventIndex range, std::size_t root)
    {
        std::vector<EventIndex> path;
        for (; range != noEvent && !m_nodesOfRanges.contains(range); range = m_structure.parentOf(range))
            path.push_back(range);
        std::size_t node = range == noEvent ? root : m_nodesOfRanges[range];
        for (; !path.empty(); path.pop_back()) {
            const Event& event = m_trace.events[path.back()];
            const int depth = node == 0 ? 0 : m_nodes[node].cost.depth + 1;
            if (const QString label = labelOf(event); !label.isEmpty() && depth < maxDepth) {
                const std::size_t child =
                    m_nodes[node].children.try_emplace(label, m_nodes.size()).first->second;
                if (child == m_nodes.size())
                    m_nodes.push_back({node, {.name = label, .depth = depth}});
                node = child;
            }
            m_nodesOfRanges[path.back()] = node;
        }
        return node;
    }

    const Structure& m_structure;
    const Trace& m_trace;
    std::vector<Node> m_nodes{1};
    std::unordered_map<EventIndex, std::size_t> m_nodesOfRanges;
    std::unordered_map<std::uint32_t, QString> m_labels;
    double m_wholeNs = 0;
};

} // namespace

QList<Cost> costsByRange(const Structure& structure)
{
    const Trace& trace = structure.trace();
    RangeTree tree(structure);
    for (const Rank& rank : structure.ranks()) {
        const EventIndex step = rank.steps.empty() ? noEvent : rank.steps.front().range;
        const Lane* mainThread = step == noEvent ? nullptr : &trace.laneOf(step);
        for (const EventIndex index : rank.work) {
            if (trace.actionOf(trace.events[index]).kind == Kind::Kernel)
                tree.add(index, mainThread);
        }
    }
    return tree.rows();
}

} // namespace warpbench::trace
