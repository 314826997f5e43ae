#include "core/genome/extend/crowd.h"

#include "core/genome/extend/alignment.h"

#include <utility>

namespace warpbench::genome {
namespace {

uint32_t startOf(const Crowd::Member& member)
{
    return member.box.query;
}

} // namespace

Crowd::Crowd(std::span<const Member> paths)
{
    constexpr std::size_t fewest = 24; // Within the reach of one extension.
    for (std::size_t index = fewest; index < paths.size(); ++index) {
        if (startOf(paths[index]) - startOf(paths[index - fewest]) <= maxExtensionLength)
            m_members.push_back(paths[index]);
    }
}

void Crowd::releaseBest()
{
    std::vector<Member> others;
    for (auto begin = m_members.begin(), end = begin; begin != m_members.end(); begin = end) {
        end = std::ranges::lower_bound(begin, m_members.end(), startOf(*begin) + longestPath, {}, startOf);
        const auto best = std::ranges::max_element(begin, end, {}, &Member::trialScore);
        others.insert(others.end(), begin, best);
        others.insert(others.end(), best + 1, end);
    }
    m_members = std::move(others);
}

void Crowd::noteExtension(const Extension& extension, std::span<const Edit> edits)
{
    constexpr uint64_t slack = 50; // Its best score may lie a few differences before its limit.
    const EditCounts counts = EditCounts::of(edits);
    if (counts.queryLength() > longestPath &&
        (counts.queryLength() + slack >= extension.queryLength ||
         counts.referenceLength() + slack >= extension.referenceLength)) {
        m_copyBegins.push_back(extension.query);
        m_copyEnds.push_back(extension.query + static_cast<uint32_t>(counts.queryLength()));
    }
}

std::vector<Crowd::Member> Crowd::membersInSatellites()
{
    constexpr std::ptrdiff_t enoughCopies = 3;
    std::ranges::sort(m_copyBegins);
    std::ranges::sort(m_copyEnds);
    std::vector<Member> covered;
    std::ranges::copy_if(m_members, std::back_inserter(covered), [&](const Member& member) {
        const auto begun = std::ranges::upper_bound(m_copyBegins, member.box.query) - m_copyBegins.begin();
        const auto ended = std::ranges::lower_bound(m_copyEnds, member.box.queryEnd) - m_copyEnds.begin();
        return begun - ended >= enoughCopies;
    });
    return covered;
}

} // namespace warpbench::genome
