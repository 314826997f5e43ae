#pragma once

#include "core/base/host_device.h"

namespace warpbench::gpu {

enum class NumberType : std::uint8_t { Fp64, Fp32, Fp16, Int32 };

/// Takes every number of an array through `steps` multiply-adds.
///
/// A float follows x = x * x + c, which for this c is chaotic: it stays within ±2, keeps all its bits busy,
/// and carries one wrong bit through to the end. An integer follows x = x * a + c. Rounding is exactly
/// specified, so the host can work out the very same bits.
struct ChainArguments {
    static constexpr const char* kernel = "runChains";
    static constexpr uint32_t blockThreads = 256;
    static constexpr uint32_t blockItems = blockThreads * 32; ///< Bytes. Arrays hold whole blocks.
    static constexpr float addend = -1.875F;
    static constexpr uint32_t multiplier = 1'664'525;

    const void* input;
    void* output;
    uint32_t steps;
    NumberType type;
};
static_assert(sizeof(ChainArguments) == 24);

enum class TensorType : std::uint8_t { Fp16, Bf16, Tf32, Fp8, Int8 };

/// Each block adds up the same product of two matrices, over and over, in 32 bits. With small whole numbers
/// in them the sum is exact.
///
/// A row of the left matrix and a column of the right one take 128 bytes, whatever their type.
struct TensorArguments {
    static constexpr const char* kernel = "runTensorCores";
    static constexpr uint32_t blockThreads = 128;
    static constexpr uint32_t blockItems = 1;
    static constexpr uint32_t side = 64; ///< Of the matrix of sums.
    static constexpr uint32_t rowWords = 32;
    static constexpr uint32_t roundProducts = 8;
    static constexpr uint32_t mostRounds = 256; ///< With more, the sums would not be exact.

    const uint32_t* left;  ///< Row by row.
    const uint32_t* right; ///< Column by column.
    uint32_t* sums;        ///< A matrix for each block, row by row: floats, or integers for INT8.
    uint32_t* isMissing;   ///< Set if this build's code for the card has no instruction for the type.
    uint32_t rounds;
    TensorType type;
};
static_assert(sizeof(TensorArguments) == 40);

} // namespace warpbench::gpu
