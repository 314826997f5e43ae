#include "cuda/kernel/workshop.h"

#include <bit>

namespace warpbench::gpu {

Difference Workshop::compare(const Elements& actual, const void* expected, Tolerance tolerance) const
{
    clear(tallies.data(), 1);
    kernels.launch(actual.count, CompareElementsArguments{actual, expected, tolerance.absolute,
                                                          tolerance.relative, tallies.data()});
    const Tally tally = download(tallies.data());
    return {tally.wrongCount, ~tally.firstWrong, std::bit_cast<double>(tally.largestError),
            tally.magnitudes / static_cast<double>(std::max<uint64_t>(1, actual.count))};
}

Difference Workshop::compareByShare(const Elements& actual, const void* expected, double share) const
{
    const Difference strict = compare(actual, expected, {0, share});
    return strict.wrongCount == 0 ? strict : compare(actual, expected, {share * strict.meanMagnitude, share});
}

kernel::NpyArray download(const Elements& elements)
{
    const uint64_t sizeBytes = elements.count * kernel::infoOf(elements.type).sizeBytes;
    kernel::NpyArray array{elements.type, QByteArray(static_cast<qsizetype>(sizeBytes), Qt::Uninitialized)};
    download<char>(static_cast<const char*>(elements.data), {array.bytes.data(), sizeBytes});
    return array;
}

} // namespace warpbench::gpu
