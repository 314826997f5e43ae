#include "core/genome/call/breakpoint_list.h"

namespace warpbench::genome {

Placement placementOf(const Alignment& gapped, std::size_t index)
{
    const Match& match = gapped.matches[index];
    return {{match.referenceRecord, match.referenceStart, match.referenceStart + match.length},
            {match.queryRecord, match.queryStart, match.queryStart + gapped.queryLength(index)},
            match.isReverse != 0,
            gapped.gapped.matches[index].counts,
            gapped.reference.lengths[match.referenceRecord]};
}

std::vector<BreakpointRow> listBreakpoints(const Alignment& alignment)
{
    static constexpr std::array kinds{"Inversion", "Relocation", "Translocation", "Long insertion",
                                      "Long deletion"};
    std::vector<std::size_t> matches;
    std::vector<Placement> placements;
    for (std::size_t match = 0; match < alignment.matches.size(); ++match) {
        if (alignment.gapped.matches[match].isOneToOne) {
            matches.push_back(match);
            placements.push_back(placementOf(alignment, match));
        }
    }
    const auto sideOf = [&](std::size_t index, bool isAtItsEnd) {
        const Placement& placed = placements[index];
        return BreakpointRow::Side{matches[index], placed.reference.record,
                                   isAtItsEnd != placed.isReverse ? placed.reference.end
                                                                  : placed.reference.begin + 1,
                                   isAtItsEnd ? placed.query.end : placed.query.begin + 1};
    };
    const auto lengthOf = [&](std::size_t index) { return placements[index].reference.length(); };

    std::vector<Breakpoint> breakpoints = findBreakpoints(placements);
    for (Breakpoint& breakpoint : breakpoints) {
        if (breakpoint.length == 0)
            breakpoint.length = std::min(lengthOf(breakpoint.last), lengthOf(breakpoint.next));
    }
    std::ranges::stable_sort(breakpoints, {}, [](const Breakpoint& breakpoint) {
        return std::pair(breakpoint.kind, ~breakpoint.length);
    });

    std::vector<BreakpointRow> rows;
    rows.reserve(breakpoints.size());
    for (const auto& [kind, last, next, length] : breakpoints)
        rows.push_back({kinds.at(static_cast<std::size_t>(kind)), placements[last].query.record,
                        sideOf(last, true), sideOf(next, false), length,
                        matches[lengthOf(last) < lengthOf(next) ? last : next]});
    return rows;
}

} // namespace warpbench::genome
