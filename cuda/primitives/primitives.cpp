#include "cuda/primitives/primitives.h"

namespace warpbench::gpu {
namespace {

constexpr std::size_t digitCounterCount = std::size_t{64 / radixBits} * radixDigits;

uint64_t sortStateCount(uint32_t count)
{
    return divideRoundingUp(count, SortPassArguments::blockItems) * radixDigits;
}

} // namespace

Primitives::Primitives(Gpu& gpu) : m_module("primitive_kernels"), m_chain(gpu), m_digitStarts(gpu) {}

TileChain Primitives::clearedChain(uint64_t stateCount)
{
    m_chain.reserve(stateCount + 1);
    clear(m_chain.data(), stateCount + 1);
    return {m_chain.data() + stateCount, m_chain.data()};
}

template <typename Sum>
void Primitives::scan(const uint32_t* values, Sum* sums, uint64_t count)
{
    const TileChain chain = clearedChain(divideRoundingUp(count, ScanArguments<Sum>::blockItems));
    m_module.launch(count, ScanArguments<Sum>{values, sums, count, chain});
}

void Primitives::exclusiveSum(const uint32_t* values, uint32_t* sums, uint64_t count)
{
    scan(values, sums, count);
}

void Primitives::exclusiveSum(const uint32_t* values, uint64_t* sums, uint64_t count)
{
    scan(values, sums, count);
}

void Primitives::sortPairs(PairArrays& pairs, PairArrays& spare, uint32_t count, uint32_t keyBits)
{
    const auto passCount = static_cast<uint32_t>(divideRoundingUp(keyBits, radixBits));
    m_digitStarts.reserve(digitCounterCount);
    clear(m_digitStarts.data(), digitCounterCount);
    m_module.launch(count, CountDigitsArguments{pairs.keys, m_digitStarts.data(), count, passCount});
    exclusiveSum(m_digitStarts.data(), m_digitStarts.data(), digitCounterCount);

    for (uint32_t pass = 0; pass < passCount; ++pass) {
        m_module.launch(
            count, SortPassArguments{pairs, spare, m_digitStarts.data() + std::size_t{pass} * radixDigits,
                                     clearedChain(sortStateCount(count)), count, pass * radixBits});
        std::swap(pairs, spare);
    }
}

uint64_t Primitives::sortScratchBytes(uint32_t count)
{
    return (sortStateCount(count) + 1) * sizeof(uint64_t) + digitCounterCount * sizeof(uint32_t);
}

} // namespace warpbench::gpu
