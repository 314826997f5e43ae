#include "cuda/bench/expected.h"

#include "core/base/system.h"

#include <QFloat16>
#include <QLibrary>

#include <algorithm>
#include <array>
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

/// For a whole number of up to four bits. E4M3 has a sign, four bits of exponent biased by 7, and three more.
std::uint8_t toFp8(double value)
{
    const auto bits = std::bit_cast<uint32_t>(static_cast<float>(value));
    return value == 0 ? 0
                      : static_cast<std::uint8_t>((bits >> 24 & 0x80) | ((bits >> 20 & 0x7ff) - (120 << 3)));
}

double fromFp8(std::uint8_t bits)
{
    return bits == 0 ? 0 : std::ldexp(bits < 0x80 ? 8 + bits % 8 : -8 - bits % 8, (bits >> 3 & 15) - 10);
}

template <typename To, typename From, typename Convert>
std::vector<To> converted(const std::vector<From>& values, const Convert& convert)
{
    std::vector<To> result(values.size());
    std::ranges::transform(values, result.begin(),
                           [&](From value) { return static_cast<To>(convert(value)); });
    return result;
}

std::vector<double> fromOperand(const Words& words, TensorType type)
{
    switch (type) {
    case TensorType::Fp16:
        return fromHalves(words);
    case TensorType::Bf16:
        return converted<double>(recast<std::uint16_t>(words),
                                 [](uint32_t bits) { return std::bit_cast<float>(bits << 16); });
    case TensorType::Tf32:
        return converted<double>(recast<float>(words), std::identity());
    case TensorType::Fp8:
        return converted<double>(recast<std::uint8_t>(words), fromFp8);
    default:
        return converted<double>(recast<std::int8_t>(words), std::identity());
    }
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

uint32_t tensorDepth(TensorType type)
{
    constexpr std::array<uint32_t, 5> numbersInWord{2, 2, 1, 4, 4}; // In the order of TensorType.
    return TensorArguments::rowWords * numbersInWord.at(static_cast<std::size_t>(type));
}

Words tensorOperand(TensorType type, unsigned seed)
{
    const auto numbers = [&](int limit) {
        return smallNumbers(std::size_t{TensorArguments::side} * tensorDepth(type), limit, seed);
    };
    switch (type) {
    case TensorType::Fp16:
        return toHalves(numbers(15));
    case TensorType::Bf16:
        return recast<uint32_t>(converted<std::uint16_t>(numbers(15), [](double value) {
            return std::bit_cast<uint32_t>(static_cast<float>(value)) >> 16;
        }));
    case TensorType::Tf32:
        return recast<uint32_t>(converted<float>(numbers(15), std::identity()));
    case TensorType::Fp8:
        return recast<uint32_t>(converted<std::uint8_t>(numbers(7), toFp8));
    default:
        return recast<uint32_t>(converted<std::int8_t>(numbers(127), std::identity()));
    }
}

Words tensorSums(const Words& left, const Words& right, TensorType type, uint32_t rounds)
{
    constexpr std::size_t side = TensorArguments::side;
    const std::size_t depth = tensorDepth(type);
    const std::vector<double> rows = fromOperand(left, type);
    const std::vector<double> columns = fromOperand(right, type);
    std::vector<double> sums(side * side);
    for (std::size_t index = 0; index < sums.size(); ++index) {
        const double* row = &rows[index / side * depth];
        sums[index] = std::inner_product(row, row + depth, &columns[index % side * depth], 0.0) * rounds *
                      TensorArguments::roundProducts;
    }
    return type == TensorType::Int8 ? recast<uint32_t>(converted<std::int32_t>(sums, std::identity()))
                                    : recast<uint32_t>(converted<float>(sums, std::identity()));
}

} // namespace warpbench::gpu
