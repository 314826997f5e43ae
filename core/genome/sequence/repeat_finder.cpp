#include "core/genome/sequence/repeat_finder.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <span>

namespace warpbench::genome {
namespace {

/// A scale looks at one window in this many of its longest periods.
constexpr uint32_t periodsPerSample = 8;

/// The shortest period of `window`, by Knuth, Morris and Pratt's borders. 0 if that is over half its length.
uint32_t periodOf(std::span<const uint64_t> window)
{
    const std::size_t half = window.size() / 2;
    if (std::ranges::search(window.subspan(1, half + 3), window.first(4)).empty())
        return 0;
    std::vector<uint32_t> borders(window.size());
    uint32_t border = 0;
    for (std::size_t index = 1; index < window.size(); ++index) {
        while (border > 0 && window[index] != window[border])
            border = borders[border - 1];
        border += window[index] == window[border] ? 1 : 0;
        borders[index] = border;
    }
    return border >= half ? static_cast<uint32_t>(window.size()) - border : 0;
}

std::vector<TandemRepeat> repeatsOfScale(const TextView& text, uint32_t scale, const std::stop_token& stop)
{
    const uint32_t perWord = text.symbolsPerWord();
    const std::span words(text.words, text.size / perWord);
    const uint32_t longest = TandemRepeat::mostWordsAt(scale);
    const uint32_t shortest = scale == 0 ? 1 : TandemRepeat::mostWordsAt(scale - 1) + 1;
    const uint32_t stride = periodsPerSample * longest;
    std::vector<uint32_t> periods((words.size() - std::size_t{2} * longest) / stride + 1);
    constexpr uint32_t chunkWords = 1 << 20;
    parallelChunks(periods.size(), chunkWords / stride + 1, stop, [&](std::size_t first, std::size_t last) {
        for (std::size_t sample = first; sample < last; ++sample)
            periods[sample] = periodOf(words.subspan(sample * stride, std::size_t{2} * longest));
    });

    std::vector<TandemRepeat> repeats;
    for (uint32_t sample = 0, end = 0; sample < periods.size(); ++sample) {
        const uint32_t start = sample * stride;
        const uint32_t period = periods[sample];
        if (period < shortest || start < end)
            continue;
        const auto isRepeated = [&](uint32_t index) { return words[index] == words[index - period]; };
        uint32_t begin = start + period;
        while (begin > std::max(period, end) && isRepeated(begin - 1))
            --begin;
        for (end = start + 2 * longest; end < words.size() && isRepeated(end);)
            ++end;
        repeats.push_back({begin * perWord, end * perWord, period * perWord, scale});
    }
    return repeats;
}

} // namespace

std::vector<TandemRepeat> findTandemRepeats(const TextView& text, const std::stop_token& stop)
{
    uint32_t scaleCount = 0;
    while (scaleCount < TandemRepeat::scaleCount &&
           TandemRepeat::mostWordsAt(scaleCount) <= text.size / text.symbolsPerWord() / periodsPerSample)
        ++scaleCount;
    std::vector<std::vector<TandemRepeat>> scales(scaleCount);
    parallelChunks(scaleCount, 1, stop, [&](std::size_t scale, std::size_t /*end*/) {
        scales[scale] = repeatsOfScale(text, static_cast<uint32_t>(scale), stop);
    });
    std::vector<TandemRepeat> all;
    for (const std::vector<TandemRepeat>& repeats : scales)
        all.insert(all.end(), repeats.begin(), repeats.end());
    return all;
}

} // namespace warpbench::genome
