#pragma once

#include "cuda/driver/device_buffer.h"
#include "cuda/driver/module.h"
#include "cuda/primitives/primitive_kernels.h"

namespace warpbench::gpu {

/// The device-wide scan and sort. All pointers are to GPU memory, and the calls only queue their work.
class Primitives {
public:
    explicit Primitives(Gpu& gpu);

    /// Writes the sum of the values before each. 32-bit sums wrap around, and may overwrite the values.
    void exclusiveSum(const uint32_t* values, uint32_t* sums, uint64_t count);
    void exclusiveSum(const uint32_t* values, uint64_t* sums, uint64_t count);

    /// Sorts pairs stably by key. Keys are below 2^keyBits. Passes alternate between the two sets of
    /// arrays, and swap them, so that `pairs` names the sorted ones in the end.
    void sortPairs(PairArrays& pairs, PairArrays& spare, uint32_t count, uint32_t keyBits);

    /// The GPU memory that sorting takes beside those arrays.
    static uint64_t sortScratchBytes(uint32_t count);

    /// Frees that memory until it is next needed.
    void release()
    {
        m_chain.release();
        m_digitStarts.release();
    }

private:
    TileChain clearedChain(uint64_t stateCount);

    template <typename Sum>
    void scan(const uint32_t* values, Sum* sums, uint64_t count);

    Module m_module;
    DeviceBuffer<uint64_t> m_chain;
    DeviceBuffer<uint32_t> m_digitStarts;
};

} // namespace warpbench::gpu
