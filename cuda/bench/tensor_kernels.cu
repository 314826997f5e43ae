// The PTX manual's sections on mma.m16n8k16 and wgmma.m64nNk16 give the layouts. Both instructions spread the
// left matrix and the sums over a warp in the same way: a thread owns rows lane / 4 and 8 below it, and in
// each group of 8 columns the pair lane % 4.

#include "cuda/bench/arithmetic_kernels.h"

#if __CUDA_ARCH__ < 750
#include <mma.h>
#endif

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array is not for device code.
namespace warpbench::gpu {
namespace {

constexpr uint32_t side = TensorArguments::side;
constexpr uint32_t slices = side / 16; ///< Along the shared dimension, one for each instruction.

#if __CUDA_ARCH__ < 700

/// Pascal has no tensor cores, and is never asked.
__device__ void multiply(const TensorArguments& /*arguments*/)
{
    static_assert(slices > 0);
    __trap();
}

#elif __CUDA_ARCH__ < 750

/// Volta spreads its matrices in another way, which the wmma functions hide.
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
        for (uint32_t product = 0; product < TensorArguments::products; ++product) {
#pragma unroll
            for (uint32_t slice = 0; slice < slices; ++slice)
                mma_sync(sums, left[slice], right[slice], sums);
        }
        store_matrix_sync(arguments.sums + (uint64_t{blockIdx.x} * side + row) * side + column, sums, side,
                          mem_row_major);
    }
}

#else

constexpr uint32_t rowPairs = side / 2;
constexpr uint32_t tiles = side / 8; ///< Of the sums' columns.

using LeftFragments = uint32_t[slices][4];
using Sums = float[tiles][4];

#ifdef __CUDA_ARCH_FEAT_SM90_ALL

/// Tells wgmma where a slice of the right matrix lies. Its unit is 16 bytes: eight halves of one column.
__device__ uint64_t describeSlice(const uint4* slice)
{
    constexpr uint64_t toNextEightRows = side;
    constexpr uint64_t toNextEightColumns = 8;
    return (__cvta_generic_to_shared(slice) & 0x3ffff) / 16 | toNextEightRows << 16 |
           toNextEightColumns << 32;
}

#define WARPBENCH_TILE(n) "+f"(sums[n][0]), "+f"(sums[n][1]), "+f"(sums[n][2]), "+f"(sums[n][3])
#define WARPBENCH_SUMS                                                                                       \
    WARPBENCH_TILE(0), WARPBENCH_TILE(1), WARPBENCH_TILE(2), WARPBENCH_TILE(3), WARPBENCH_TILE(4),           \
        WARPBENCH_TILE(5), WARPBENCH_TILE(6), WARPBENCH_TILE(7)

/// Hopper reaches its full rate only with wgmma, which reads the right matrix from shared memory.
__device__ void addProducts(Sums& sums, const LeftFragments& left, const uint32_t* right)
{
    __shared__ alignas(128) uint4 staged[side / 8][side];
    for (uint32_t index = threadIdx.x; index < side * side / 8; index += TensorArguments::blockThreads)
        staged[index % 8][index / 8] = reinterpret_cast<const uint4*>(right)[index];
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    __syncthreads();

    asm volatile("wgmma.fence.sync.aligned;" : WARPBENCH_SUMS::"memory");
#pragma unroll 4
    for (uint32_t product = 0; product < TensorArguments::products; ++product) {
#pragma unroll
        for (uint32_t slice = 0; slice < slices; ++slice)
            asm volatile("wgmma.mma_async.sync.aligned.m64n64k16.f32.f16.f16 "
                         "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, "
                         "%18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31}, "
                         "{%32, %33, %34, %35}, %36, 1, 1, 1, 0;"
                         : WARPBENCH_SUMS
                         : "r"(left[slice][0]), "r"(left[slice][1]), "r"(left[slice][2]), "r"(left[slice][3]),
                           "l"(describeSlice(staged[2 * slice])));
    }
    asm volatile("wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;"
                 : WARPBENCH_SUMS::"memory");
}

#else

__device__ void addTile(float (&sums)[4], const uint32_t (&left)[4], const uint32_t (&right)[2])
{
#if __CUDA_ARCH__ >= 800
    asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
                 "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                 : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
                 : "r"(left[0]), "r"(left[1]), "r"(left[2]), "r"(left[3]), "r"(right[0]), "r"(right[1]));
#else
#pragma unroll
    for (std::size_t half = 0; half < 2; ++half)
        asm volatile("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 "
                     "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
                     : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
                     : "r"(left[2 * half]), "r"(left[2 * half + 1]), "r"(right[half]));
#endif
}

/// Other cards keep both matrices in registers.
__device__ void addProducts(Sums& sums, const LeftFragments& left, const uint32_t* right)
{
    const uint32_t lane = threadIdx.x % 32;
    uint32_t fragments[slices][tiles][2];
#pragma unroll
    for (uint32_t index = 0; index < slices * tiles * 2; ++index) {
        const uint32_t slice = index / (tiles * 2);
        const uint32_t tile = index / 2 % tiles;
        fragments[slice][tile][index % 2] =
            right[(8 * tile + lane / 4) * rowPairs + 8 * slice + 4 * (index % 2) + lane % 4];
    }
#pragma unroll 1
    for (uint32_t product = 0; product < TensorArguments::products; ++product) {
#pragma unroll
        for (uint32_t index = 0; index < slices * tiles; ++index)
            addTile(sums[index % tiles], left[index / tiles], fragments[index / tiles][index % tiles]);
    }
}

#endif

__device__ void multiply(const TensorArguments& arguments)
{
    const uint32_t row = threadIdx.x / 32 * 16 + threadIdx.x % 32 / 4;
    const uint32_t pair = threadIdx.x % 4;
    LeftFragments left;
#pragma unroll
    for (uint32_t index = 0; index < slices * 4; ++index)
        left[index / 4][index % 4] =
            arguments.left[(row + 8 * (index % 2)) * rowPairs + 4 * (index / 2) + pair];

    Sums sums = {};
    addProducts(sums, left, arguments.right);

    auto* output = reinterpret_cast<float2*>(arguments.sums) + uint64_t{blockIdx.x} * side * rowPairs;
#pragma unroll
    for (uint32_t tile = 0; tile < tiles; ++tile) {
        output[row * rowPairs + 4 * tile + pair] = {sums[tile][0], sums[tile][1]};
        output[(row + 8) * rowPairs + 4 * tile + pair] = {sums[tile][2], sums[tile][3]};
    }
}

#endif

} // namespace

/// A block owns one matrix of sums, and each of its four warps 16 rows.
extern "C" __global__ void __launch_bounds__(TensorArguments::blockThreads)
    runTensorCores(const TensorArguments arguments)
{
    multiply(arguments);
}

} // namespace warpbench::gpu
// NOLINTEND(modernize-avoid-c-arrays)
