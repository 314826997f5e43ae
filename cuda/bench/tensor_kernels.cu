// The PTX manual's sections on mma.m16n8kN and wgmma.m64nNkN give the layouts. Counted in 32-bit words, they
// are the same for every type, and both instructions spread the left matrix and the sums over a warp in the
// same way: a thread owns rows lane / 4 and 8 below it. Of the left matrix it has every fourth word, and of
// each 8 columns of sums the pair lane % 4.

#include "cuda/bench/arithmetic_kernels.h"

#if __CUDA_ARCH__ < 750
#include <mma.h>
#endif

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array is not for device code.
namespace warpbench::gpu {
namespace {

using enum TensorType;

constexpr uint32_t side = TensorArguments::side;
constexpr uint32_t rowWords = TensorArguments::rowWords;
constexpr uint32_t slices = rowWords / 8; ///< Along the shared dimension, one for each instruction.

#if __CUDA_ARCH__ >= 890 && __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1204
#define WARPBENCH_HAS_FP8_MMA
#endif

#if __CUDA_ARCH__ >= 700 && __CUDA_ARCH__ < 750

/// Volta spreads its matrices in another way, which the wmma functions hide.
template <TensorType>
__device__ void multiply(const TensorArguments& arguments)
{
    using namespace nvcuda::wmma;
    const uint32_t row = threadIdx.x / 32 * 16;
    fragment<matrix_a, 16, 16, 16, half, row_major> left[slices];
    fragment<matrix_b, 16, 16, 16, half, col_major> right[slices];
#pragma unroll
    for (uint32_t slice = 0; slice < slices; ++slice)
        load_matrix_sync(left[slice], reinterpret_cast<const half*>(arguments.left) + row * side + 16 * slice,
                         side);
    // All of the right matrix would not fit in the registers, so the sums are made 16 columns at a time.
    for (uint32_t column = 0; column < side; column += 16) {
        fragment<accumulator, 16, 16, 16, float> sums;
        fill_fragment(sums, 0.0F);
#pragma unroll
        for (uint32_t slice = 0; slice < slices; ++slice)
            load_matrix_sync(right[slice],
                             reinterpret_cast<const half*>(arguments.right) + column * side + 16 * slice,
                             side);
#pragma unroll 4
        for (uint32_t product = 0; product < arguments.rounds * TensorArguments::roundProducts; ++product) {
#pragma unroll
            for (uint32_t slice = 0; slice < slices; ++slice)
                mma_sync(sums, left[slice], right[slice], sums);
        }
        store_matrix_sync(reinterpret_cast<float*>(arguments.sums) +
                              (uint64_t{blockIdx.x} * side + row) * side + column,
                          sums, side, mem_row_major);
    }
}

#elif __CUDA_ARCH__ >= 750

constexpr uint32_t tiles = side / 8; ///< Of the sums' columns.

using LeftFragments = uint32_t[slices][4];
using Sums = uint32_t[tiles][4];

#define WARPBENCH_TILE(sums) "+r"((sums)[0]), "+r"((sums)[1]), "+r"((sums)[2]), "+r"((sums)[3])

#ifdef __CUDA_ARCH_FEAT_SM90_ALL

#define WARPBENCH_SUMS                                                                                       \
    WARPBENCH_TILE(sums[0]), WARPBENCH_TILE(sums[1]), WARPBENCH_TILE(sums[2]), WARPBENCH_TILE(sums[3]),      \
        WARPBENCH_TILE(sums[4]), WARPBENCH_TILE(sums[5]), WARPBENCH_TILE(sums[6]), WARPBENCH_TILE(sums[7])
#define WARPBENCH_WGMMA(types, scales)                                                                       \
    asm volatile("wgmma.mma_async.sync.aligned.m64n64" types                                                 \
                 " {%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, "   \
                 "%19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31}, "                        \
                 "{%32, %33, %34, %35}, %36, " scales ";"                                                    \
                 : WARPBENCH_SUMS                                                                            \
                 : "r"(left[0]), "r"(left[1]), "r"(left[2]), "r"(left[3]), "l"(right))

template <TensorType Type>
__device__ void addSlice(Sums& sums, const uint32_t (&left)[4], uint64_t right)
{
    if constexpr (Type == Fp16)
        WARPBENCH_WGMMA("k16.f32.f16.f16", "1, 1, 1, 0");
    else if constexpr (Type == Bf16)
        WARPBENCH_WGMMA("k16.f32.bf16.bf16", "1, 1, 1, 0");
    else if constexpr (Type == Tf32)
        WARPBENCH_WGMMA("k8.f32.tf32.tf32", "1, 1, 1");
    else if constexpr (Type == Fp8)
        WARPBENCH_WGMMA("k32.f32.e4m3.e4m3", "1, 1, 1");
    else
        WARPBENCH_WGMMA("k32.s32.s8.s8", "1");
}

/// Hopper reaches its full rate only with wgmma, which reads the right matrix from shared memory.
class RightMatrix {
public:
    __device__ explicit RightMatrix(const uint32_t* columns)
    {
        __shared__ alignas(128) uint4 staged[rowWords / 4][side];
        for (uint32_t index = threadIdx.x; index < side * rowWords / 4;
             index += TensorArguments::blockThreads)
            staged[index % 8][index / 8] = reinterpret_cast<const uint4*>(columns)[index];
        asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
        __syncthreads();

        // A descriptor counts in units of 16 bytes.
        constexpr uint64_t toNextPartOfColumn = side;
        constexpr uint64_t toNextEightColumns = 8;
        m_descriptor = (__cvta_generic_to_shared(staged) & 0x3ffff) / 16 | toNextPartOfColumn << 16 |
                       toNextEightColumns << 32;
    }

    template <TensorType Type>
    __device__ void addRound(Sums& sums, const LeftFragments& left) const
    {
        asm volatile("wgmma.fence.sync.aligned;" : WARPBENCH_SUMS::"memory");
#pragma unroll
        for (uint32_t index = 0; index < TensorArguments::roundProducts * slices; ++index)
            addSlice<Type>(sums, left[index % slices], m_descriptor + index % slices * 2 * side);
        asm volatile("wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;"
                     : WARPBENCH_SUMS::"memory");
    }

private:
    uint64_t m_descriptor;
};

#else

#if __CUDA_ARCH__ >= 800

#define WARPBENCH_MMA(types)                                                                                 \
    asm volatile("mma.sync.aligned.m16n8" types                                                              \
                 " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"                          \
                 : WARPBENCH_TILE(sums)                                                                      \
                 : "r"(left[0]), "r"(left[1]), "r"(left[2]), "r"(left[3]), "r"(right[0]), "r"(right[1]))

template <TensorType Type>
__device__ void addTile(uint32_t (&sums)[4], const uint32_t (&left)[4], const uint32_t (&right)[2])
{
    if constexpr (Type == Fp16)
        WARPBENCH_MMA("k16.row.col.f32.f16.f16.f32");
    else if constexpr (Type == Bf16)
        WARPBENCH_MMA("k16.row.col.f32.bf16.bf16.f32");
    else if constexpr (Type == Tf32)
        WARPBENCH_MMA("k8.row.col.f32.tf32.tf32.f32");
    else if constexpr (Type == Fp8)
        WARPBENCH_MMA("k32.row.col.f32.e4m3.e4m3.f32");
    else
        WARPBENCH_MMA("k32.row.col.s32.s8.s8.s32");
}

#else

/// Turing takes half a slice at a time, and of INT8 only eight rows.
template <TensorType Type>
__device__ void addTile(uint32_t (&sums)[4], const uint32_t (&left)[4], const uint32_t (&right)[2])
{
#pragma unroll
    for (std::size_t half = 0; half < 2; ++half) {
        if constexpr (Type == Fp16)
            asm volatile("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 "
                         "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
                         : WARPBENCH_TILE(sums)
                         : "r"(left[2 * half]), "r"(left[2 * half + 1]), "r"(right[half]));
        else
            asm volatile("mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0, %1}, {%4}, {%6}, {%0, %1};"
                         "mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%2, %3}, {%5}, {%6}, {%2, %3};"
                         : WARPBENCH_TILE(sums)
                         : "r"(left[2 * half]), "r"(left[2 * half + 1]), "r"(right[half]));
    }
}

#endif

/// Other cards keep both matrices in registers.
class RightMatrix {
public:
    __device__ explicit RightMatrix(const uint32_t* columns)
    {
        const uint32_t lane = threadIdx.x % 32;
#pragma unroll
        for (uint32_t index = 0; index < slices * tiles * 2; ++index) {
            const uint32_t slice = index / (tiles * 2);
            const uint32_t tile = index / 2 % tiles;
            m_fragments[slice][tile][index % 2] =
                columns[(8 * tile + lane / 4) * rowWords + 8 * slice + 4 * (index % 2) + lane % 4];
        }
    }

    template <TensorType Type>
    __device__ void addRound(Sums& sums, const LeftFragments& left) const
    {
#pragma unroll 1
        for (uint32_t product = 0; product < TensorArguments::roundProducts; ++product) {
#pragma unroll
            for (uint32_t index = 0; index < slices * tiles; ++index)
                addTile<Type>(sums[index % tiles], left[index / tiles],
                              m_fragments[index / tiles][index % tiles]);
        }
    }

private:
    uint32_t m_fragments[slices][tiles][2];
};

#endif

/// Tensor cores keep only about 14 bits of a sum of FP8 products, so each round's is moved out. It is
/// subtracted, because from a constant zero a compiler could work out one round for all.
__device__ void moveSums(Sums& sums, Sums& totals)
{
#pragma unroll
    for (uint32_t index = 0; index < tiles * 4; ++index) {
        uint32_t& sum = sums[index / 4][index % 4];
        uint32_t& total = totals[index / 4][index % 4];
        const float moved = __uint_as_float(sum);
        total = __float_as_uint(__uint_as_float(total) + moved);
        sum = __float_as_uint(__fsub_rn(moved, moved));
    }
}

template <TensorType Type>
__device__ void multiply(const TensorArguments& arguments)
{
    const uint32_t row = threadIdx.x / 32 * 16 + threadIdx.x % 32 / 4;
    const uint32_t pair = threadIdx.x % 4;
    LeftFragments left;
#pragma unroll
    for (uint32_t index = 0; index < slices * 4; ++index)
        left[index / 4][index % 4] =
            arguments.left[(row + 8 * (index % 2)) * rowWords + 4 * (index / 2) + pair];

    const RightMatrix right(arguments.right);
    Sums sums = {};
    Sums totals = {};
#pragma unroll 1
    for (uint32_t round = 0; round < arguments.rounds; ++round) {
        right.addRound<Type>(sums, left);
        if constexpr (Type == Fp8)
            moveSums(sums, totals);
    }

    constexpr uint32_t rowPairs = side / 2;
    const Sums& results = Type == Fp8 ? totals : sums;
    auto* output = reinterpret_cast<uint2*>(arguments.sums) + uint64_t{blockIdx.x} * side * rowPairs;
#pragma unroll
    for (uint32_t tile = 0; tile < tiles; ++tile) {
        output[row * rowPairs + 4 * tile + pair] = {results[tile][0], results[tile][1]};
        output[(row + 8) * rowPairs + 4 * tile + pair] = {results[tile][2], results[tile][3]};
    }
}

#else

static_assert(side > 0 && slices > 0); // Pascal has no tensor cores, and no use for them.

#endif

} // namespace

/// A block owns one matrix of sums, and each of its four warps 16 rows.
extern "C" __global__ void __launch_bounds__(TensorArguments::blockThreads)
    runTensorCores(const TensorArguments arguments)
{
    switch (arguments.type) {
#if __CUDA_ARCH__ >= 700
    case Fp16:
        multiply<Fp16>(arguments);
        break;
#endif
#if __CUDA_ARCH__ >= 750
    case Int8:
        multiply<Int8>(arguments);
        break;
#endif
#if __CUDA_ARCH__ >= 800
    case Bf16:
        multiply<Bf16>(arguments);
        break;
    case Tf32:
        multiply<Tf32>(arguments);
        break;
#endif
#if defined(__CUDA_ARCH_FEAT_SM90_ALL) || defined(WARPBENCH_HAS_FP8_MMA)
    case Fp8:
        multiply<Fp8>(arguments);
        break;
#endif
    default:
        if (blockIdx.x == 0 && threadIdx.x == 0)
            *arguments.isMissing = 1;
    }
}

} // namespace warpbench::gpu
// NOLINTEND(modernize-avoid-c-arrays)
