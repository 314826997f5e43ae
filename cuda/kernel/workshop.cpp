#include "cuda/kernel/workshop.h"

#include <bit>
#include <cmath>
#include <numeric>

namespace warpbench::gpu {

Difference Workshop::compare(const Elements& actual, const void* expected, Tolerance tolerance) const
{
    clear(tallies.data(), 1);
    kernels.launch(actual.count, CompareElementsArguments{actual, expected, tolerance.absolute,
                                                          tolerance.relative, tallies.data()});
    const Tally tally = download(tallies.data());
    return {tally.wrongCount, ~tally.firstWrong, std::bit_cast<double>(tally.largestError),
            tally.valueCount > 0};
}

double Workshop::typicalMagnitude(const Elements& elements, const void* other) const
{
    constexpr int wideGap = 6;
    constexpr int maskOctaves = 2;
    std::vector<unsigned long long> counts(octaves.size());
    clear(octaves.data(), octaves.size());
    kernels.launch(elements.count, CountOctavesArguments{elements, other, octaves.data()});
    octaves.download(counts);
    const auto highestBelow = [&](int end) {
        while (end > 0 && counts[end - 1] == 0)
            --end;
        return end - 1;
    };
    int top = highestBelow(CountOctavesArguments::octaveCount);
    for (int next = 0;
         (next = highestBelow(top + 1 - maskOctaves)) >= 0 && top - next > wideGap + maskOctaves;)
        top = next;
    std::partial_sum(counts.begin(), counts.end(), counts.begin());
    const auto median = top < 0 ? counts.end() : std::ranges::lower_bound(counts, (counts[top] + 1) / 2);
    return median == counts.end() ? 0
                                  : std::ldexp(1.5, static_cast<int>(median - counts.begin()) +
                                                        CountOctavesArguments::lowestOctave);
}

Difference Workshop::compareByShare(const Elements& actual, const void* expected, double share) const
{
    const Difference strict = compare(actual, expected, {0, share});
    if (strict.wrongCount == 0 || share == 0)
        return strict;
    return compare(
        actual, expected,
        {share * typicalMagnitude({const_cast<void*>(expected), actual.count, actual.type}), share});
}

kernel::NpyArray download(const Elements& elements)
{
    const uint64_t sizeBytes = elements.count * kernel::infoOf(elements.type).sizeBytes;
    kernel::NpyArray array{elements.type, QByteArray(static_cast<qsizetype>(sizeBytes), Qt::Uninitialized)};
    download<char>(static_cast<const char*>(elements.data), {array.bytes.data(), sizeBytes});
    return array;
}

} // namespace warpbench::gpu
