#include "cuda/bench/expected.h"

#include "core/base/system.h"

#include <QFloat16>
#include <QLibrary>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace warpbench::gpu {
namespace {

/// Rounds once, as the GPU does. MinGW's own fma() does not, so on Windows it is the system's.
template <typename T>
T fusedMultiplyAdd(T x, T y, T z)
{
    if constexpr (isWindows) {
        static const auto systems = reinterpret_cast<T (*)(T, T, T)>(
            QLibrary::resolve("ucrtbase", std::is_same_v<T, float> ? "fmaf" : "fma"));
        return systems(x, y, z);
    } else {
        return std::fma(x, y, z);
    }
}

/// The sum of the first `count` terms of a sequence that repeats after `period`.
template <typename Term>
auto periodicSum(uint64_t count, uint64_t period, const Term& term)
{
    using Sum = decltype(term(0));
    if (period == 0)
        return Sum{};
    Sum whole = 0;
    Sum rest = 0;
    for (uint64_t index = 0; index < period; ++index) {
        whole += term(index);
        rest += index < count % period ? term(index) : 0;
    }
    const uint64_t periods = count / period;
    return static_cast<Sum>(periods) * whole + rest;
}

/// To the nearest half, ties to even, in one step. By way of a float it would round twice.
double roundToHalf(double value)
{
    const int lastBit = std::max(std::ilogb(value), -14) - 10;
    const double shifter = std::ldexp(1.5, 52 + lastBit);
    return value + shifter - shifter;
}

Words toHalves(const std::vector<double>& values)
{
    std::vector<std::uint16_t> halves;
    halves.reserve(values.size());
    for (const double value : values)
        halves.push_back(std::bit_cast<std::uint16_t>(qfloat16(static_cast<float>(value))));
    return recast<uint32_t>(halves);
}

std::vector<double> fromHalves(const Words& words)
{
    std::vector<double> values;
    for (const std::uint16_t half : recast<std::uint16_t>(words))
        values.push_back(static_cast<float>(std::bit_cast<qfloat16>(half)));
    return values;
}

template <typename Number, typename Step>
std::vector<Number> advanced(std::vector<Number> numbers, uint32_t steps, const Step& step)
{
    for (uint32_t done = 0; done < steps; ++done)
        std::ranges::transform(numbers, numbers.begin(), step);
    return numbers;
}

} // namespace

Words randomWords(unsigned seed)
{
    Words words(std::size_t{4} * 1021);
    std::ranges::generate(words, std::mt19937(seed));
    return words;
}

std::vector<double> smallNumbers(std::size_t count, int limit, unsigned seed)
{
    std::mt19937 engine(seed);
    std::vector<double> numbers(count);
    for (double& number : numbers)
        number = static_cast<int>(engine() % static_cast<unsigned>(2 * limit + 1)) - limit;
    return numbers;
}

uint32_t sumOfRepeated(const Words& table, uint64_t count)
{
    return periodicSum(count, table.size(), [&](uint64_t index) { return table[index]; });
}

uint32_t sumOfPattern(const Words& table, const AccessPattern& pattern, uint64_t count)
{
    const std::vector<std::uint8_t> bytes = recast<std::uint8_t>(table);
    const uint64_t period = bytes.size() / pattern.widthBytes;
    return periodicSum(count, period, [&](uint64_t number) {
        const std::uint8_t* first =
            &bytes[(pattern.offset + number * pattern.stride) % period * pattern.widthBytes];
        return std::accumulate(first, first + pattern.widthBytes, 0U);
    });
}

uint32_t sumOfBanks(const Words& table, uint32_t stride)
{
    uint32_t sum = 0;
    for (uint32_t thread = 0; thread < ReadBanksArguments::blockThreads; ++thread) {
        for (uint32_t index = 0; index < ReadBanksArguments::span; ++index)
            sum += table[thread % 32 * stride + index];
    }
    return sum * ReadBanksArguments::rounds;
}

double dotOfRepeated(const std::vector<double>& b, const std::vector<double>& c, uint64_t count)
{
    return periodicSum(count, b.size(), [&](uint64_t index) { return b[index] * c[index]; });
}

Words chainStarts(NumberType type)
{
    constexpr std::size_t wordCount = 122;
    constexpr int limit = 1 << 20;
    std::vector<double> numbers = smallNumbers(2 * wordCount, limit, 1);
    for (double& number : numbers)
        number /= limit;
    if (type == NumberType::Fp16)
        return toHalves(numbers);
    numbers.resize(type == NumberType::Fp64 ? wordCount / 2 : wordCount);
    return type == NumberType::Fp64 ? recast<uint32_t>(numbers)
                                    : recast<uint32_t>(std::vector<float>(numbers.begin(), numbers.end()));
}

Words chainEnds(const Words& starts, NumberType type, uint32_t steps)
{
    const auto square = [](auto x) { return fusedMultiplyAdd(x, x, decltype(x){ChainArguments::addend}); };
    switch (type) {
    case NumberType::Fp64:
        return recast<uint32_t>(advanced(recast<double>(starts), steps, square));
    case NumberType::Fp32:
        return recast<uint32_t>(advanced(recast<float>(starts), steps, square));
    case NumberType::Fp16:
        return toHalves(
            advanced(fromHalves(starts), steps, [&](double x) { return roundToHalf(square(x)); }));
    default:
        return advanced(starts, steps,
                        [steps](uint32_t x) { return x * ChainArguments::multiplier + steps; });
    }
}

Words tensorOperand(unsigned seed)
{
    return toHalves(smallNumbers(std::size_t{TensorArguments::side} * TensorArguments::side, 15, seed));
}

Words tensorSums(const Words& left, const Words& right)
{
    constexpr std::size_t side = TensorArguments::side;
    const std::vector<double> rows = fromHalves(left);
    const std::vector<double> columns = fromHalves(right);
    std::vector<float> sums(side * side);
    for (std::size_t index = 0; index < sums.size(); ++index) {
        const double* row = &rows[index / side * side];
        const double product = std::inner_product(row, row + side, &columns[index % side * side], 0.0);
        sums[index] = static_cast<float>(product * TensorArguments::products);
    }
    return recast<uint32_t>(sums);
}

} // namespace warpbench::gpu
