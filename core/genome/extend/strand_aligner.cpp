#include "core/genome/extend/strand_aligner.h"

#include <numeric>
#include <ranges>

namespace warpbench::genome {
namespace {

/// How many anchors or paths are looked at as the target of one extension.
constexpr std::size_t maxCandidates = 1024;

/// The longest extension of the first round.
constexpr std::uint16_t maxNearLength = 1000;

/// The room between the origin of an extension and something ahead of it.
struct Distance {
    uint64_t reference;
    uint64_t query;

    bool isInReach() const { return std::max(reference, query) <= maxExtensionLength; }

    /// A step off the diagonal counts double.
    uint64_t cost() const { return 2 * std::max(reference, query) - std::min(reference, query); }
};

/// Keeps the nearest of the targets that it is offered. Until then, the target is the end of the records.
class TargetChoice {
public:
    explicit TargetChoice(Distance toEnds) : m_distance(toEnds) {}

    /// Whether something this far along the query could still be chosen.
    bool isOpenAt(uint32_t queryDistance) const
    {
        return queryDistance <= (m_target != none ? m_distance.cost() : maxExtensionLength);
    }

    void offer(uint32_t target, Distance distance)
    {
        if (distance.isInReach() && (m_target == none || distance.cost() < m_distance.cost())) {
            m_target = target;
            m_distance = distance;
        }
    }

    uint32_t target() const { return m_target; }

    Extension extensionFrom(uint64_t reference, uint32_t query, bool isBackward) const
    {
        const auto capped = [](uint64_t length) {
            return static_cast<std::uint16_t>(std::min<uint64_t>(length, maxExtensionLength));
        };
        return {reference,  query,           capped(m_distance.reference), capped(m_distance.query),
                isBackward, m_target != none};
    }

private:
    Distance m_distance;
    uint32_t m_target = none;
};

Box boxOf(const RawMatch& first, const RawMatch& last)
{
    return {first.reference, last.reference + last.length, first.query, last.query + last.length};
}

template <typename Key>
std::vector<uint32_t> indicesBy(std::size_t count, const Key& key)
{
    std::vector<uint32_t> indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    if (!std::ranges::is_sorted(indices, {}, key))
        std::ranges::stable_sort(indices, {}, key);
    return indices;
}

/// An extension that may not join its target after all ends where its score is highest, as others do.
std::span<const Edit> bestPart(std::span<const Edit> fromPeer, const Scores& scores)
{
    std::int64_t score = 0;
    std::int64_t best = 0;
    std::size_t bestCount = 0;
    for (std::size_t count = 1; count <= fromPeer.size(); ++count) {
        score += fromPeer[fromPeer.size() - count].score(scores);
        if (score >= best) {
            best = score;
            bestCount = count;
        }
    }
    return fromPeer.last(bestCount);
}

/// Only the first of `more` may be of the same kind as the one before it.
void appendEdits(std::vector<Edit>& edits, const std::ranges::range auto& more)
{
    if (more.empty())
        return;
    appendEdit(edits, more.front().kind(), more.front().length());
    edits.insert(edits.end(), std::next(more.begin()), more.end());
}

} // namespace

void StrandAligner::Path::appendMatch(uint32_t length)
{
    referenceEnd += length;
    queryEnd += length;
    appendEdit(edits, EditKind::Match, length);
}

void StrandAligner::Path::appendReversed(std::span<const Edit> more)
{
    const EditCounts counts = EditCounts::of(more);
    referenceEnd += counts.referenceLength();
    queryEnd += static_cast<uint32_t>(counts.queryLength());
    appendEdits(edits, std::views::reverse(more));
}

std::vector<Extension> StrandAligner::planNear(std::vector<Chain> chains)
{
    takeAnchors(std::move(chains));
    std::vector<Extension> extensions;
    for (uint32_t index = 0; index < m_anchors.size(); ++index) {
        const Extension extension = extendAnchor(index);
        Anchor& anchor = m_anchors[index];
        if (std::max(extension.referenceLength, extension.queryLength) > maxNearLength) {
            anchor.round = Round::Far;
        } else {
            anchor.answer = static_cast<uint32_t>(extensions.size());
            extensions.push_back(extension);
        }
    }
    return extensions;
}

std::vector<Extension> StrandAligner::planTrials()
{
    std::vector<Crowd::Member> shortPaths;
    for (const Path& path : followAll()) {
        if (m_anchors[path.lastAnchor].round == Round::Far &&
            path.queryEnd - path.query <= Crowd::longestPath)
            shortPaths.push_back({Box(path), path.firstAnchor, path.lastAnchor});
    }
    // An anchor that no path has taken is hidden. It counts as used from here on, and the others as free.
    for (Anchor& anchor : m_anchors)
        anchor.isUsed = !anchor.isUsed;
    if (m_options.simplifies)
        m_crowd = Crowd(shortPaths);

    std::vector<Extension> trials;
    const auto towards = [](uint64_t inReference, uint64_t inQuery) {
        return TargetChoice({std::min<uint64_t>(inReference, Crowd::trialLength),
                             std::min<uint64_t>(inQuery, Crowd::trialLength)});
    };
    for (const Crowd::Member& member : m_crowd.members()) {
        const Box& box = member.box;
        const Box limits = limitsAround(box.reference);
        trials.push_back(towards(limits.referenceEnd - box.referenceEnd, limits.queryEnd - box.queryEnd)
                             .extensionFrom(box.referenceEnd, box.queryEnd, false));
        trials.push_back(towards(box.reference - limits.reference, box.query - limits.query)
                             .extensionFrom(box.reference, box.query, true));
    }
    return trials;
}

std::vector<Extension> StrandAligner::planFar()
{
    const auto scoreOf = [&](std::size_t trial) {
        return EditCounts::of(m_answers.back().editsOf(trial)).score(m_options.scores);
    };
    for (std::size_t trial = 0; Crowd::Member & member : m_crowd.members()) {
        member.trialScore = std::max(scoreOf(trial), scoreOf(trial + 1));
        trial += 2;
    }
    m_crowd.releaseBest();
    for (const Crowd::Member& member : m_crowd.members())
        m_anchors[member.lastAnchor].round = Round::Crowded;
    std::vector<Extension> extensions = extendAnchorsOf(Round::Far);
    if (!m_crowd.members().empty())
        m_farExtensions = extensions;
    return extensions;
}

std::vector<Extension> StrandAligner::planCrowded()
{
    const Answers& distant = m_answers.back();
    for (std::size_t index = 0; index < m_farExtensions.size(); ++index) {
        if (!distant[index].reachedTarget)
            m_crowd.noteExtension(m_farExtensions[index], distant.editsOf(index));
    }
    for (const Crowd::Member& member : m_crowd.membersInSatellites()) {
        for (uint32_t index = member.firstAnchor; index != member.lastAnchor; index = m_anchors[index].target)
            m_anchors[index].isUsed = true;
        m_anchors[member.lastAnchor].isUsed = true;
    }
    return extendAnchorsOf(Round::Crowded);
}

std::vector<Extension> StrandAligner::extendAnchorsOf(Round round)
{
    std::erase_if(m_anchorsByQuery, [&](uint32_t index) { return m_anchors[index].isUsed; });
    std::vector<Extension> extensions;
    for (const uint32_t index : m_anchorsByQuery) {
        if (m_anchors[index].round == round) {
            m_anchors[index].answer = static_cast<uint32_t>(extensions.size());
            extensions.push_back(extendAnchor(index));
        }
    }
    return extensions;
}

void StrandAligner::takeAnchors(std::vector<Chain> chains)
{
    std::ranges::sort(chains, {}, [](const Chain& chain) {
        const Box box = boxOf(chain.front(), chain.back());
        return std::tuple(box.query, ~box.queryEnd, box.reference);
    });
    ContainmentFilter containment;
    for (const Chain& chain : chains) {
        const Box box = boxOf(chain.front(), chain.back());
        if (m_options.simplifies && containment.hides(box))
            continue;
        containment.add(box);
        const auto last = static_cast<uint32_t>(m_anchors.size() + chain.size() - 1);
        for (const RawMatch& match : chain)
            m_anchors.push_back({match, last});
    }
    m_anchorsByQuery =
        indicesBy(m_anchors.size(), [&](uint32_t index) { return m_anchors[index].match.query; });
}

Extension StrandAligner::extendAnchor(uint32_t index)
{
    Anchor& anchor = m_anchors[index];
    const Box own = boxOf(anchor.match, anchor.match);
    const Box limits = limitsAround(own.reference);
    TargetChoice choice({limits.referenceEnd - own.referenceEnd, limits.queryEnd - own.queryEnd});
    const auto offer = [&](uint32_t other) {
        const RawMatch& match = m_anchors[other].match;
        const uint64_t overlap = overlapOf(match, own.referenceEnd, own.queryEnd);
        if (overlap < match.length && overlap <= m_options.breakLength &&
            match.reference < limits.referenceEnd)
            choice.offer(
                other, {match.reference + overlap - own.referenceEnd, match.query + overlap - own.queryEnd});
    };

    if (index != anchor.lastOfChain) {
        offer(index + 1);
    } else if (!m_options.extends) {
        choice = TargetChoice({0, 0});
    } else {
        const auto queryOf = [&](uint32_t other) { return m_anchors[other].match.query; };
        const uint32_t from =
            std::max(own.query + 1, own.queryEnd - std::min(own.queryEnd, m_options.breakLength));
        const std::span ahead(std::ranges::lower_bound(m_anchorsByQuery, from, {}, queryOf),
                              m_anchorsByQuery.end());
        for (const uint32_t other : ahead.first(std::min(ahead.size(), maxCandidates))) {
            if (!choice.isOpenAt(std::max(queryOf(other), own.queryEnd) - own.queryEnd))
                break;
            offer(other);
        }
    }
    anchor.target = choice.target();
    return choice.extensionFrom(own.referenceEnd, own.queryEnd, false);
}

std::vector<Extension> StrandAligner::planBackward()
{
    m_paths = followAll();
    m_anchors = std::vector<Anchor>();

    const std::vector<uint32_t> pathsByEnd =
        indicesBy(m_paths.size(), [&](uint32_t index) { return ~m_paths[index].queryEnd; });
    std::vector<Extension> extensions(m_paths.size());
    for (uint32_t index = 0; index < m_paths.size(); ++index)
        extensions[index] = extendPath(index, pathsByEnd);
    return extensions;
}

/// A path ends at its first anchor whose round is still to come.
std::vector<StrandAligner::Path> StrandAligner::followAll()
{
    std::vector<Path> paths;
    ContainmentFilter containment;
    for (const uint32_t index : m_anchorsByQuery) {
        const Anchor& anchor = m_anchors[index];
        if (anchor.isUsed || (m_options.simplifies &&
                              containment.hides(boxOf(anchor.match, m_anchors[anchor.lastOfChain].match))))
            continue;
        containment.add(paths.emplace_back(follow(index)));
    }
    return paths;
}

StrandAligner::Path StrandAligner::follow(uint32_t index)
{
    Path path(m_anchors[index].match.reference, m_anchors[index].match.query);
    path.firstAnchor = index;
    while (index != none) {
        Anchor& anchor = m_anchors[index];
        path.lastAnchor = index;
        anchor.isUsed = true;
        path.appendMatch(anchor.match.query + anchor.match.length - path.queryEnd);

        const auto round = static_cast<std::size_t>(anchor.round);
        if (round >= m_answers.size())
            break;
        const bool hasReached = m_answers[round][anchor.answer].reachedTarget;
        const bool joins = hasReached && !m_anchors[anchor.target].isUsed;
        const std::span<const Edit> edits = m_answers[round].editsOf(anchor.answer);
        path.appendReversed(hasReached && !joins ? bestPart(edits, m_options.scores) : edits);
        index = joins ? anchor.target : none;
    }
    return path;
}

/// `pathsByEnd` has the last first.
Extension StrandAligner::extendPath(uint32_t index, std::span<const uint32_t> pathsByEnd)
{
    const Path& path = m_paths[index];
    const Box limits = limitsAround(path.reference);
    TargetChoice choice({0, 0});
    if (m_options.extends) {
        choice = TargetChoice({path.reference - limits.reference, path.query - limits.query});
        const auto endsLater = [&](uint32_t other) { return m_paths[other].queryEnd > path.query; };
        const std::span behind(std::ranges::partition_point(pathsByEnd, endsLater), pathsByEnd.end());
        for (const uint32_t other : behind.first(std::min(behind.size(), maxCandidates))) {
            const Path& earlier = m_paths[other];
            if (!choice.isOpenAt(path.query - earlier.queryEnd))
                break;
            if (earlier.reference >= limits.reference && earlier.referenceEnd <= path.reference)
                choice.offer(other, {path.reference - earlier.referenceEnd, path.query - earlier.queryEnd});
        }
    }
    m_pathTargets.push_back(choice.target());
    return choice.extensionFrom(path.reference, path.query, true);
}

std::vector<Alignment> StrandAligner::finish()
{
    const Answers& backward = m_answers.back();
    std::vector<Path> finished;
    std::vector<uint32_t> endedBy(m_paths.size(), none); ///< Which finished path each path is the end of.
    for (uint32_t index = 0; index < m_paths.size(); ++index) {
        const Path path = std::move(m_paths[index]);
        std::span<const Edit> edits = backward.editsOf(index);
        if (backward[index].reachedTarget)
            endedBy[index] = std::exchange(endedBy[m_pathTargets[index]], none);
        if (endedBy[index] == none) {
            if (backward[index].reachedTarget)
                edits = bestPart(edits, m_options.scores);
            const EditCounts added = EditCounts::of(edits);
            endedBy[index] = static_cast<uint32_t>(finished.size());
            finished.emplace_back(path.reference - added.referenceLength(),
                                  path.query - static_cast<uint32_t>(added.queryLength()));
        }
        Path& whole = finished[endedBy[index]];
        if (whole.edits.empty())
            whole.edits.reserve(edits.size() + path.edits.size());
        appendEdits(whole.edits, edits);
        appendEdits(whole.edits, path.edits);
        whole.referenceEnd = path.referenceEnd;
        whole.queryEnd = path.queryEnd;
    }
    std::vector<Alignment> alignments;
    for (Path& path : finished) {
        if (std::min<uint64_t>(path.referenceEnd - path.reference, path.queryEnd - path.query) >=
            m_options.minAlignment)
            alignments.push_back(alignmentOf(std::move(path)));
    }
    return alignments;
}

Alignment StrandAligner::alignmentOf(Path path) const
{
    const uint32_t record = m_reference.recordAt(path.reference);
    const uint32_t length = path.queryEnd - path.query;
    const uint32_t offset = m_strand.forwardOffset(path.query, length);
    Alignment alignment;
    alignment.reference = {record, m_reference.offsetIn(record, path.reference),
                           m_reference.offsetIn(record, path.referenceEnd)};
    alignment.query = {m_strand.record, offset, offset + length};
    alignment.isReverse = m_strand.isReverse;
    alignment.counts = EditCounts::of(path.edits);
    alignment.edits = std::move(path.edits);
    return alignment;
}

Box StrandAligner::limitsAround(uint64_t referencePosition) const
{
    const uint32_t record = m_reference.recordAt(referencePosition);
    return {m_reference.starts[record], m_reference.starts[record + 1] - 1, m_strand.start, m_strand.end()};
}

} // namespace warpbench::genome
