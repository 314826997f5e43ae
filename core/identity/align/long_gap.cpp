#include "core/identity/align/long_gap.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace warpbench::identity {
namespace {

/// How many bases match in a row, up to `most`.
int runOf(const Reader& one, const Reader& other, int most)
{
    int length = 0;
    for (uint64_t misses = 0; misses == 0 && length < most;) {
        misses = matchesOf(one.word(length), other.word(length)) ^ lowBits;
        length += std::countr_zero(misses) / 4;
    }
    return std::min(length, most);
}

/// The shift at which the longest run of the extension's last bases matches. Its own wins a tie, and then the
/// smallest.
int bestShiftAtEnd(const Extension& open, const Reader& ours, const Reader& theirs, uint32_t referenceRoom)
{
    const auto runAt = [&](int shift) {
        const int end = open.queryBases + shift;
        if (end <= 0 || std::cmp_greater(end, referenceRoom))
            return 0;
        return runOf(ours.after(open.queryBases).turned(), theirs.after(static_cast<uint32_t>(end)).turned(),
                     std::min<int>(end, open.queryBases));
    };
    int best = open.shift;
    int longest = runAt(best);
    for (int size = 1; size <= Extender::widest; ++size) {
        for (const int shift : {size, -size}) {
            if (const int run = runAt(shift); run > longest) {
                best = shift;
                longest = run;
            }
        }
    }
    return best;
}

/// With one gap, in the best place for it.
int fewestMismatches(const Reader& ours, const Reader& theirs, int queryBases, int shift)
{
    const auto differs = [&](int query, int reference) {
        return static_cast<int>(~matchesOf(ours.word(query), theirs.word(reference)) & 1);
    };
    const int inserted = std::max(-shift, 0);
    int beforeGap = 0;
    int fewest = 0; // Up to this base, for any place of the gap so far.
    for (int place = 0; place + inserted < queryBases; ++place) {
        beforeGap += differs(place, place);
        fewest = std::min(fewest + differs(place + inserted, place + inserted + shift), beforeGap);
    }
    return fewest;
}

} // namespace

Extension withGapForMismatches(const Extension& found, const Reader& ours, const Reader& theirs,
                               uint32_t referenceRoom)
{
    constexpr int shortestGap = 4;
    constexpr int fewestForNewGap = 3;
    if (found.mismatches == 0 || found.unknowns > 0)
        return found;
    const int shift = found.isJoined || found.mismatches < fewestForNewGap
                          ? found.shift
                          : bestShiftAtEnd(found, ours, theirs, referenceRoom);
    if (std::abs(shift) < shortestGap || found.queryBases + shift <= 0)
        return found;
    const int mismatches = fewestMismatches(ours, theirs, found.queryBases, shift);
    // Between distant genomes, a new gap saves a few mismatches by chance.
    if (shift == found.shift ? mismatches >= found.mismatches
                             : fewestForNewGap * (mismatches + 1) > found.mismatches)
        return found;
    Extension gapped = found;
    gapped.shift = static_cast<std::int16_t>(shift);
    gapped.mismatches = static_cast<std::uint16_t>(mismatches);
    gapped.gapBases = static_cast<std::uint16_t>(std::abs(shift));
    return gapped;
}

} // namespace warpbench::identity
