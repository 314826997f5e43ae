#include "cuda/bench/block_sum.h"
#include "cuda/kernel/buffer_kernels.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

namespace warpbench::gpu {
namespace {

using enum kernel::ElementType;

/// Calls `visit` with a pointer of the elements' type.
template <typename Visit>
__device__ void withType(const Elements& elements, const Visit& visit)
{
    switch (elements.type) {
    case Int8:
        visit(static_cast<std::int8_t*>(elements.data));
        break;
    case Int16:
        visit(static_cast<std::int16_t*>(elements.data));
        break;
    case UInt16:
        visit(static_cast<std::uint16_t*>(elements.data));
        break;
    case Int32:
        visit(static_cast<std::int32_t*>(elements.data));
        break;
    case UInt32:
        visit(static_cast<std::uint32_t*>(elements.data));
        break;
    case Int64:
        visit(static_cast<std::int64_t*>(elements.data));
        break;
    case UInt64:
        visit(static_cast<std::uint64_t*>(elements.data));
        break;
    case Float16:
        visit(static_cast<__half*>(elements.data));
        break;
    case BFloat16:
        visit(static_cast<__nv_bfloat16*>(elements.data));
        break;
    case Float32:
        visit(static_cast<float*>(elements.data));
        break;
    case Float64:
        visit(static_cast<double*>(elements.data));
        break;
    default:
        visit(static_cast<std::uint8_t*>(elements.data));
    }
}

/// A step of SplitMix64.
__device__ uint64_t mixed(uint64_t seed, uint64_t index)
{
    uint64_t bits = seed + (index + 1) * 0x9e37'79b9'7f4a'7c15ULL;
    bits = (bits ^ bits >> 30) * 0xbf58'476d'1ce4'e5b9ULL;
    bits = (bits ^ bits >> 27) * 0x94d0'49bb'1331'11ebULL;
    return bits ^ bits >> 31;
}

/// It has 24 bits, so that it stays below 1 as a float.
__device__ double randomShare(uint64_t seed, uint64_t index)
{
    return static_cast<double>(mixed(seed, index) >> 40) / (1 << 24);
}

template <typename T>
__device__ double toDouble(T value)
{
    if constexpr (std::is_class_v<T>)
        return static_cast<float>(value);
    else
        return static_cast<double>(value);
}

/// Infinite where only one is a number. Whole numbers are subtracted as such, since a double may not hold
/// them.
template <typename T>
__device__ double distance(T actual, T expected)
{
    if constexpr (std::is_integral_v<T>) {
        return static_cast<double>(actual > expected
                                       ? static_cast<uint64_t>(actual) - static_cast<uint64_t>(expected)
                                       : static_cast<uint64_t>(expected) - static_cast<uint64_t>(actual));
    } else {
        const double one = toDouble(actual);
        const double other = toDouble(expected);
        if (one == other || (isnan(one) && isnan(other)))
            return 0;
        return isfinite(one - other) ? fabs(one - other) : INFINITY;
    }
}

__device__ void noteWrong(Tally* tally, uint64_t count, uint64_t first)
{
    if (count == 0)
        return;
    atomicAdd(&tally->wrongCount, count);
    atomicMax(&tally->firstWrong, ~first);
}

} // namespace

/// One thread writes one element.
extern "C" __global__ void fillElements(const FillElementsArguments arguments)
{
    const uint64_t index = uint64_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (index >= arguments.elements.count)
        return;
    const double value =
        arguments.first + arguments.step * (arguments.seed != 0 ? randomShare(arguments.seed, index)
                                                                : static_cast<double>(index));
    withType(arguments.elements, [&]<typename T>(T* data) {
        if constexpr (std::is_class_v<T>)
            data[index] = T(static_cast<float>(value));
        else
            data[index] = static_cast<T>(std::is_integral_v<T> ? floor(value) : value);
    });
}

/// One thread checks 16 elements, a block apart.
extern "C" __global__ void __launch_bounds__(CompareElementsArguments::blockThreads)
    compareElements(const CompareElementsArguments arguments)
{
    const uint64_t begin = uint64_t{blockIdx.x} * CompareElementsArguments::blockItems;
    const uint64_t end = min(begin + CompareElementsArguments::blockItems, arguments.actual.count);
    uint64_t wrongCount = 0;
    uint64_t firstWrong = 0;
    double largest = 0;
    unsigned long long valueCount = 0;
    withType(arguments.actual, [&]<typename T>(T* data) {
        for (uint64_t index = begin + threadIdx.x; index < end; index += blockDim.x) {
            const T expected = static_cast<const T*>(arguments.expected)[index];
            const double magnitude = isfinite(toDouble(expected)) ? fabs(toDouble(expected)) : 0;
            const double error = distance(data[index], expected);
            if (error > fmax(arguments.absolute, arguments.relative * magnitude) && wrongCount++ == 0)
                firstWrong = index;
            largest = fmax(largest, error);
            valueCount += magnitude > 0 ? 1 : 0;
        }
    });
    noteWrong(arguments.tally, wrongCount, firstWrong);
    if (const auto bits = static_cast<unsigned long long>(__double_as_longlong(largest));
        bits > arguments.tally->largestError)
        atomicMax(&arguments.tally->largestError, bits);
    addBlockSum<CompareElementsArguments::blockThreads>(&arguments.tally->valueCount, valueCount);
}

/// One thread takes 16 elements, a block apart. The block counts in shared memory first.
extern "C" __global__ void __launch_bounds__(CountOctavesArguments::blockThreads)
    countOctaves(const CountOctavesArguments arguments)
{
    constexpr int octaveCount = CountOctavesArguments::octaveCount;
    __shared__ uint32_t counts[octaveCount];
    for (uint32_t octave = threadIdx.x; octave < octaveCount; octave += blockDim.x)
        counts[octave] = 0;
    __syncthreads();
    const uint64_t begin = uint64_t{blockIdx.x} * CountOctavesArguments::blockItems;
    const uint64_t end = min(begin + CountOctavesArguments::blockItems, arguments.elements.count);
    withType(arguments.elements, [&]<typename T>(T* data) {
        const T* other = static_cast<const T*>(arguments.other);
        for (uint64_t index = begin + threadIdx.x; index < end; index += blockDim.x) {
            const double magnitude =
                fabs(toDouble(data[index]) - (other != nullptr ? toDouble(other[index]) : 0));
            if (magnitude > 0 && isfinite(magnitude))
                atomicAdd(counts + ilogb(magnitude) - CountOctavesArguments::lowestOctave, 1U);
        }
    });
    __syncthreads();
    for (uint32_t octave = threadIdx.x; octave < octaveCount; octave += blockDim.x) {
        if (counts[octave] > 0)
            atomicAdd(arguments.counts + octave, counts[octave]);
    }
}

/// One thread checks one byte. A band holds whole blocks.
extern "C" __global__ void checkGuard(const CheckGuardArguments arguments)
{
    noteWrong(arguments.tally, arguments.band[itemIndex()] != arguments.pattern ? 1 : 0, itemIndex());
}

/// One thread takes 16 words, a block apart, without their bytes that lie outside the range.
extern "C" __global__ void __launch_bounds__(FingerprintArguments::blockThreads)
    fingerprint(const FingerprintArguments arguments)
{
    const uint64_t first = arguments.begin / 8 + uint64_t{blockIdx.x} * FingerprintArguments::blockItems;
    const uint64_t end = min(8 * (first + FingerprintArguments::blockItems), arguments.end);
    unsigned long long sum = 0;
    unsigned long long endOfValues = 0;
    for (uint64_t address = 8 * (first + threadIdx.x); address < end; address += uint64_t{8} * blockDim.x) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): a capture has only addresses.
        uint64_t word = *reinterpret_cast<const uint64_t*>(address);
        if (address < arguments.begin)
            word &= ~uint64_t{0} << 8 * (arguments.begin - address);
        if (address + 8 > end)
            word &= ~uint64_t{0} >> 8 * (address + 8 - end);
        if (word != 0) {
            sum += mixed(word, address);
            endOfValues = address + 8 - __clzll(static_cast<long long>(word)) / 8;
        }
    }
    if (endOfValues > arguments.result->endOfValues)
        atomicMax(&arguments.result->endOfValues, endOfValues);
    addBlockSum<FingerprintArguments::blockThreads>(&arguments.result->sum, sum);
}

extern "C" __global__ void spin(const SpinArguments arguments)
{
    if (arguments.cycles == 0)
        return;
    for (const long long end = clock64() + arguments.cycles; clock64() < end;)
        ;
}

} // namespace warpbench::gpu
