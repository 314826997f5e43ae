#pragma once

// Perfect tandem repeats. Two of them match on many diagonals and for most of their length on each, so
// comparing them symbol by symbol would take quadratic time.

#include "core/genome/sequence/text_view.h"

namespace warpbench::genome {

/// The repeat of one scale around a position, or one with a period of 0.
WARPBENCH_HOST_DEVICE TandemRepeat repeatAround(const TextView& text, uint32_t scale, uint32_t position)
{
    const uint32_t index = partitionPoint(0, text.repeatCount, [&](uint32_t candidate) {
        const TandemRepeat& repeat = text.repeats[candidate];
        return repeat.scale != scale ? repeat.scale < scale : repeat.end <= position;
    });
    if (index < text.repeatCount && text.repeats[index].scale == scale &&
        text.repeats[index].begin <= position)
        return text.repeats[index];
    return {};
}

/// Where a match is being extended, in one of its two texts.
struct MatchEnd {
    const TextView& text;
    uint32_t position; ///< Just past the match, or going backwards its first symbol.
};

/// How much further a match of `length` symbols is sure to go, because both texts repeat its last period.
template <bool IsBackward = false>
WARPBENCH_HOST_DEVICE uint32_t repeatedLength(MatchEnd one, MatchEnd other, uint32_t length)
{
    const auto reach = [](TandemRepeat repeat, uint32_t position) {
        if (!IsBackward)
            return repeat.end - position;
        return repeat.end - position >= repeat.period ? position - (repeat.begin - repeat.period) : 0;
    };
    uint32_t longest = 0;
    for (uint32_t scale = 0; scale < TandemRepeat::scaleCount; ++scale) {
        const TandemRepeat inOne = repeatAround(one.text, scale, one.position);
        if (inOne.period != 0 && inOne.period <= length) {
            const TandemRepeat inOther = repeatAround(other.text, scale, other.position);
            if (inOther.period == inOne.period)
                longest =
                    larger(longest, smaller(reach(inOne, one.position), reach(inOther, other.position)));
        }
        if (TandemRepeat::mostWordsAt(scale) >= length / one.text.symbolsPerWord())
            break;
    }
    return longest;
}

constexpr uint32_t firstSkipStep = 16;

/// Whether a comparison should look for a repeat after this many steps. It does so ever more rarely, which
/// costs a long match elsewhere next to nothing, and at most doubles the steps that one in a repeat takes.
WARPBENCH_HOST_DEVICE bool isTimeToSkip(uint32_t steps)
{
    return steps >= firstSkipStep && (steps & (steps - 1)) == 0;
}

} // namespace warpbench::genome
