#include "core/identity/align/grower.h"

#include "core/identity/align/long_gap.h"

#include <utility>

namespace warpbench::identity {
namespace {

uint32_t roomAhead(const Reader& reader, Interval room)
{
    return reader.isReverse ? reader.position - room.begin : room.end - reader.position;
}

void add(Alignment& alignment, const Extension& extension)
{
    const auto count = [](int bases) { return static_cast<uint32_t>(bases); };
    // A scaffold's run of Ns has only a guessed length, so the gap that makes up for it is no difference.
    constexpr int shortestRun = 10;
    const int guessed = extension.unknowns >= shortestRun ? extension.shift : 0;
    alignment.tally += {count(extension.queryBases - extension.unknowns + std::min(guessed, 0)),
                        count(extension.referenceBases() - extension.unknowns - std::max(guessed, 0)),
                        count((extension.span() - extension.gapBases) / 2 - extension.mismatches),
                        extension.mismatches, count(extension.gapBases - std::abs(guessed))};
    alignment.score += extension.score();
}

} // namespace

/// One end of a growing alignment. Its readers look outwards.
struct Grower::End {
    Reader ours;
    Reader theirs;
    Interval queryRoom;
    Interval referenceRoom;
    uint32_t tile;   ///< The last whose anchor it has reached or passed.
    bool isAtAnchor; ///< That tile's.

    bool isForward() const { return !ours.isReverse; }
    uint32_t distanceTo(uint32_t position) const
    {
        return isForward() ? position - ours.position : ours.position - position;
    }

    bool hasRoomFor(const Extension& extension) const
    {
        return extension.queryBases <= roomAhead(ours, queryRoom) &&
               std::cmp_less_equal(extension.referenceBases(), roomAhead(theirs, referenceRoom));
    }

    uint32_t room() const { return std::min(roomAhead(ours, queryRoom), roomAhead(theirs, referenceRoom)); }

    Extension extend(uint32_t limit, int targetShift) const
    {
        for (uint32_t most = std::min(limit, room());;) {
            const Extension extension =
                Extender(ours, theirs, most, most == limit ? targetShift : noTarget).extend();
            if (hasRoomFor(extension))
                return extension;
            most -= std::min(most, static_cast<uint32_t>(extension.referenceBases()) -
                                       roomAhead(theirs, referenceRoom));
        }
    }
};

Alignment Grower::grow(const Anchor& anchor, uint32_t tile, Interval queryRoom, Interval referenceRoom)
{
    const Reader ours{m_query, anchor.query(tile), false};
    const Reader theirs{m_reference, anchor.reference, anchor.isReverse};
    const bool isOwn = anchor == m_tiles[tile].anchor;
    End last{ours, theirs, queryRoom, referenceRoom, tile, isOwn};
    End first{ours.turned(), theirs.turned(), queryRoom, referenceRoom, tile, isOwn};
    Alignment alignment{};
    advance(last, alignment);
    advance(first, alignment);
    const auto [begin, end] = std::minmax(first.theirs.position, last.theirs.position);
    alignment.query = {first.ours.position, last.ours.position};
    alignment.reference = {begin, end};
    alignment.isReverse = anchor.isReverse;
    return alignment;
}

/// Whether the bases beyond an anchor match about as well on this end's diagonal as on the anchor's.
bool Grower::leadsPast(const End& end, uint32_t tile) const
{
    constexpr uint32_t words = 6;
    constexpr uint32_t fewestMatches = words * wordBases / 2;
    constexpr uint32_t fewestAtAnchor = 11; // Or else it is only between two gaps that cancel out.
    constexpr uint32_t slack = 2;
    const Anchor& anchor = m_tiles[tile].anchor;
    const uint32_t distance = end.distanceTo(anchor.query(tile));
    if (distance >= end.room())
        return false;
    const Reader ours = end.ours.after(distance);
    const Reader facing = end.theirs.after(distance);
    const Reader own{m_reference, anchor.reference, anchor.isReverse != ours.isReverse};
    if (facing.position == own.position && facing.isReverse == own.isReverse)
        return true;
    return countMatches(ours, facing, 0, 1) >= fewestAtAnchor &&
           countMatches(ours, facing, 0, words) + slack >=
               std::max(fewestMatches, countMatches(ours, own, 0, words));
}

/// Towards the next anchor, or as far as one extension goes if there is none.
Extension Grower::extendAfresh(const End& end, uint32_t next) const
{
    if (next == 0)
        return end.extend(longestOpenExtension, noTarget);
    const Anchor& anchor = m_tiles[next].anchor;
    const uint32_t limit = end.distanceTo(anchor.query(next));
    const auto shift = static_cast<int>(anchor.reference - end.theirs.after(limit).position);
    const bool isOnOneStrand = anchor.isReverse == (end.ours.isReverse != end.theirs.isReverse);
    if (isOnOneStrand && (shift == 0 || !leadsPast(end, next)))
        return end.extend(limit, end.theirs.isReverse ? -shift : shift);
    // Keeping to its own diagonal, it passes the anchor by.
    Extension extension = end.extend(limit, leadsPast(end, next) ? 0 : noTarget);
    extension.isJoined = false;
    return extension;
}

/// A tile's own will not do if it was forced to an anchor in the wrong copy of a repeat, where one SNP can
/// put a seed. Nor will one that went backwards only as far as its neighbour came.
Extension Grower::extensionOf(const End& end, uint32_t next) const
{
    const Tile& own = m_tiles[end.tile];
    const Extension& ofNext = m_tiles[next].forward;
    const Extension& behind = ofNext.isJoined ? ofNext : own.backward;
    const Extension& known = end.isForward() ? own.forward : behind;
    const bool isRight =
        end.isAtAnchor && end.hasRoomFor(known) &&
        (known.isJoined ? known.shift == 0 || !leadsPast(end, next) : end.isForward() || known.hasEnded);
    return isRight ? known : extendAfresh(end, next);
}

void Grower::advance(End& end, Alignment& alignment)
{
    // Unknown bases match any, and would lead it over other alignments' bases.
    constexpr uint32_t mostUnknowns = 32;
    for (bool goesOn = true; goesOn;) {
        if (end.isAtAnchor)
            m_isVisited[end.tile] = true;
        const uint32_t next =
            nearestAnchor(m_tiles.data(), static_cast<uint32_t>(m_tiles.size()), end.tile, end.isForward());
        const Extension extension = withGapForMismatches(extensionOf(end, next), end.ours, end.theirs,
                                                         roomAhead(end.theirs, end.referenceRoom));
        add(alignment, extension);
        end.ours = end.ours.after(extension.queryBases);
        end.theirs = end.theirs.after(static_cast<uint32_t>(extension.referenceBases()));
        end.isAtAnchor = extension.isJoined;
        end.tile = next != 0 ? next : end.ours.position / tileBases;
        goesOn = extension.isJoined ||
                 (!extension.hasEnded && extension.unknowns < mostUnknowns &&
                  (next == 0 ? extension.queryBases >= tileBases
                             : end.distanceTo(m_tiles[next].anchor.query(next)) < tileBases &&
                                   leadsPast(end, next)));
    }
}

} // namespace warpbench::identity
