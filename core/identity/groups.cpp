#include "core/identity/groups.h"

#include <numeric>

namespace warpbench::identity {
namespace {

/// For each genome, the lowest that links lead to.
std::vector<int> rootsOf(const Result& result, const std::function<bool(const Likeness&)>& links)
{
    std::vector<int> roots(result.count());
    std::iota(roots.begin(), roots.end(), 0);
    const auto rootOf = [&](int genome) {
        while (roots[genome] != genome)
            genome = roots[genome] = roots[roots[genome]];
        return genome;
    };
    for (const Pair& pair : result.pairs) {
        const auto [low, high] = std::minmax({rootOf(pair.query), rootOf(pair.reference)});
        if (low != high && links(result.likeness(pair, pair.query)))
            roots[high] = low;
    }
    for (int genome = 0; genome < result.count(); ++genome)
        roots[genome] = rootOf(genome);
    return roots;
}

} // namespace

bool isLink(const Likeness& likeness, double threshold)
{
    return likeness.isTelling() && likeness.identity >= threshold &&
           std::max(likeness.aAligned, likeness.bAligned) >= 50;
}

QList<Group> groupsOf(const Result& result, double threshold)
{
    const std::vector<int> roots =
        rootsOf(result, [&](const Likeness& likeness) { return isLink(likeness, threshold); });
    QList<Group> groups(result.count());
    std::vector<double> held(roots.size());
    std::vector<qsizetype> tellingPairs(roots.size());
    for (const Pair& pair : result.pairs) {
        const Likeness likeness = result.likeness(pair, pair.query);
        if (const int root = roots[pair.query]; root == roots[pair.reference] && likeness.isTelling()) {
            const double identity = likeness.identity.value_or(0);
            held[pair.query] += identity * likeness.bAligned;
            held[pair.reference] += identity * likeness.aAligned;
            groups[root].lowestIdentity = std::min(identity, groups[root].lowestIdentity.value_or(identity));
            ++tellingPairs[root];
        }
    }
    for (int genome = 0; genome < result.count(); ++genome)
        groups[roots[genome]].members << genome;
    groups.removeIf([](const Group& group) { return group.members.isEmpty(); });
    for (Group& group : groups) {
        group.representative = std::ranges::max(group.members, {}, [&](int genome) {
            return std::pair(held[genome], -result.genomes[genome].records);
        });
        if (2 * tellingPairs[group.members.front()] < group.members.size() * (group.members.size() - 1))
            group.lowestIdentity.reset();
    }
    std::ranges::stable_sort(groups, std::greater(), [](const Group& group) { return group.members.size(); });
    return groups;
}

qsizetype countRelatedSets(const Result& result)
{
    const std::vector<int> roots = rootsOf(result, &Likeness::isTelling);
    return QSet<int>(roots.begin(), roots.end()).size();
}

} // namespace warpbench::identity
