#include "cuda/driver/thread_per_item.h"
#include "cuda/primitives/primitive_kernels.h"

#include <cub/block/block_load.cuh>
#include <cub/block/block_radix_rank.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>

namespace warpbench::gpu {
namespace {

constexpr uint64_t ownTotal = uint64_t{1} << 62;
constexpr uint64_t inclusiveTotal = uint64_t{2} << 62;
constexpr uint64_t sumMask = ownTotal - 1;

// Flag and sum share one word, so no fence is needed between them.
__device__ void publish(uint64_t* state, uint64_t flag, uint64_t sum)
{
    *static_cast<volatile uint64_t*>(state) = flag | sum;
}

__device__ uint64_t await(const uint64_t* state)
{
    uint64_t value = 0;
    while (value == 0)
        value = *static_cast<const volatile uint64_t*>(state);
    return value;
}

__device__ uint32_t takeTile(const TileChain& chain)
{
    __shared__ uint32_t tile;
    if (threadIdx.x == 0)
        tile = static_cast<uint32_t>(atomicAdd(reinterpret_cast<unsigned long long*>(chain.nextTile), 1));
    __syncthreads();
    return tile;
}

/// The sum of all tiles before this one. Run by one warp, whose lanes look back at 32 tiles at a time.
template <typename Sum>
struct SumOfEarlierTiles {
    uint64_t* states;
    uint32_t tile;

    __device__ Sum operator()(Sum tileTotal) const
    {
        if (threadIdx.x == 0)
            publish(states + tile, ownTotal, tileTotal);
        uint64_t sum = 0;
        uint32_t inclusiveLanes = 0;
#if __CUDA_ARCH__ >= 700
        if constexpr (ScanArguments<Sum>::pauseNs > 0)
            __nanosleep(ScanArguments<Sum>::pauseNs);
#endif
        for (uint32_t distance = threadIdx.x + 1; inclusiveLanes == 0; distance += 32) {
            const uint64_t state = distance <= tile ? await(states + (tile - distance)) : inclusiveTotal;
            inclusiveLanes = __ballot_sync(allLanes, static_cast<int>((state & inclusiveTotal) != 0));
            if ((inclusiveLanes & ((1U << threadIdx.x) - 1)) == 0)
                sum += state & sumMask;
        }
        for (int step = 16; step > 0; step /= 2)
            sum += __shfl_xor_sync(allLanes, sum, step);
        if (threadIdx.x == 0)
            publish(states + tile, inclusiveTotal, sum + tileTotal);
        return static_cast<Sum>(sum);
    }
};

/// A block owns a tile, and a thread owns consecutive items of it.
template <typename Sum>
__device__ void scan(const ScanArguments<Sum>& arguments)
{
    using Shape = ScanArguments<Sum>;
    using Load =
        cub::BlockLoad<uint32_t, Shape::blockThreads, Shape::threadItems, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
    using Scan = cub::BlockScan<Sum, Shape::blockThreads, cub::BLOCK_SCAN_WARP_SCANS>;
    using Store =
        cub::BlockStore<Sum, Shape::blockThreads, Shape::threadItems, cub::BLOCK_STORE_WARP_TRANSPOSE>;
    __shared__ union {
        typename Load::TempStorage load;
        typename Scan::TempStorage scan;
        typename Store::TempStorage store;
    } shared;

    const uint32_t tile = takeTile(arguments.chain);
    const uint64_t first = uint64_t{tile} * Shape::blockItems;
    const auto count = static_cast<int>(smaller<uint64_t>(Shape::blockItems, arguments.count - first));

    uint32_t values[Shape::threadItems];
    Load(shared.load).Load(arguments.values + first, values, count, 0U);
    __syncthreads();

    Sum sum = 0;
    for (const uint32_t value : values)
        sum += value;
    SumOfEarlierTiles<Sum> earlier{arguments.chain.states, tile};
    Scan(shared.scan).ExclusiveSum(sum, sum, earlier);
    __syncthreads();

    Sum sums[Shape::threadItems];
    for (uint32_t item = 0; item < Shape::threadItems; ++item) {
        sums[item] = sum;
        sum += values[item];
    }
    Store(shared.store).Store(arguments.sums + first, sums, count);
}

struct DigitOfKey {
    uint32_t shift;

    // NOLINTNEXTLINE(readability-identifier-naming): CUB calls it by this name.
    __device__ uint32_t Digit(uint64_t key) const
    {
        return static_cast<uint32_t>(key >> shift) % radixDigits;
    }
};

/// Publishes this thread's digit count as soon as the block knows it, while the keys are still being ranked.
struct PublishDigitCount {
    uint64_t* state;
    uint32_t* count;

    __device__ void operator()(int (&counts)[1]) const
    {
        *count = static_cast<uint32_t>(counts[0]);
        publish(state, ownTotal, *count);
    }
};

/// How many keys of earlier tiles have this thread's digit. `state` is this tile's for that digit.
__device__ uint32_t digitCountOfEarlierTiles(uint64_t* state, uint32_t tile, uint32_t ownCount)
{
    uint64_t sum = 0;
    uint64_t earlier = 0;
    for (uint32_t distance = 1; distance <= tile && (earlier & inclusiveTotal) == 0; ++distance) {
        earlier = await(state - uint64_t{distance} * radixDigits);
        sum += earlier & sumMask;
    }
    publish(state, inclusiveTotal, sum + ownCount);
    return static_cast<uint32_t>(sum);
}

/// Each warp loads a consecutive part of the tile, striped over its lanes, which is the order CUB ranks in.
template <typename T, uint32_t Items>
__device__ void loadTile(const T* tile, uint32_t count, T (&items)[Items])
{
    const uint32_t first = threadIdx.x / 32 * 32 * Items + threadIdx.x % 32;
    for (uint32_t item = 0; item < Items; ++item)
        items[item] = first + item * 32 < count ? tile[first + item * 32] : ~T{0}; // Padding sorts last.
}

} // namespace

extern "C" __global__ void __launch_bounds__(ScanArguments<uint32_t>::blockThreads)
    scanTo32(ScanArguments<uint32_t> arguments)
{
    scan(arguments);
}

extern "C" __global__ void __launch_bounds__(ScanArguments<uint64_t>::blockThreads)
    scanTo64(ScanArguments<uint64_t> arguments)
{
    scan(arguments);
}

/// A block counts the digits of its keys, for all passes at once.
extern "C" __global__ void __launch_bounds__(CountDigitsArguments::blockThreads)
    countDigits(CountDigitsArguments arguments)
{
    using Shape = CountDigitsArguments;
    __shared__ uint32_t counts[64 / radixBits * radixDigits];
    const uint32_t counterCount = arguments.passCount * radixDigits;
    for (uint32_t counter = threadIdx.x; counter < counterCount; counter += Shape::blockThreads)
        counts[counter] = 0;
    __syncthreads();

    const uint32_t first = blockIdx.x * Shape::blockItems;
    const uint32_t count = smaller(Shape::blockItems, arguments.count - first);
    for (uint32_t item = threadIdx.x; item < count; item += Shape::blockThreads) {
        const uint64_t key = arguments.keys[first + item];
        for (uint32_t pass = 0; pass < arguments.passCount; ++pass)
            atomicAdd(&counts[pass * radixDigits + DigitOfKey{pass * radixBits}.Digit(key)], 1);
    }
    __syncthreads();

    for (uint32_t counter = threadIdx.x; counter < counterCount; counter += Shape::blockThreads) {
        if (counts[counter] > 0)
            atomicAdd(&arguments.digitCounts[counter], counts[counter]);
    }
}

/// One pass of a stable onesweep radix sort. A block owns a tile of pairs, and a thread also owns one digit.
extern "C" __global__ void __launch_bounds__(SortPassArguments::blockThreads, 2)
    sortPass(SortPassArguments arguments)
{
    using Shape = SortPassArguments;
    using Rank = cub::BlockRadixRankMatchEarlyCounts<Shape::blockThreads, radixBits, false>;
    __shared__ union {
        Rank::TempStorage rank;
        uint64_t keys[Shape::blockItems];
        uint32_t values[Shape::blockItems];
    } shared;
    __shared__ uint32_t destinations[radixDigits]; // Add a pair's rank within the tile to find its place.

    const uint32_t tile = takeTile(arguments.chain);
    const uint32_t first = tile * Shape::blockItems;
    const uint32_t count = smaller(Shape::blockItems, arguments.count - first);
    const DigitOfKey digitOf{arguments.shift};

    // Rank the keys within the tile.
    uint64_t keys[Shape::threadItems];
    loadTile(arguments.from.keys + first, count, keys);
    uint64_t* state = arguments.chain.states + uint64_t{tile} * radixDigits + threadIdx.x;
    uint32_t digitCount = 0;
    int ranks[Shape::threadItems];
    int digitRank[1];
    Rank(shared.rank).RankKeys(keys, ranks, digitOf, digitRank, PublishDigitCount{state, &digitCount});
    __syncthreads();

    // Sort them in shared memory, so that those with one digit leave together, and find where they go.
    for (uint32_t item = 0; item < Shape::threadItems; ++item)
        shared.keys[ranks[item]] = keys[item];
    uint32_t values[Shape::threadItems];
    loadTile(arguments.from.values + first, count, values);
    destinations[threadIdx.x] = arguments.digitStarts[threadIdx.x] - arguments.digitStarts[0] +
                                digitCountOfEarlierTiles(state, tile, digitCount) -
                                static_cast<uint32_t>(digitRank[0]);
    __syncthreads();

    uint32_t places[Shape::threadItems];
    for (uint32_t item = 0; item < Shape::threadItems; ++item) {
        const uint32_t rank = item * Shape::blockThreads + threadIdx.x;
        const uint64_t key = shared.keys[rank];
        places[item] = destinations[digitOf.Digit(key)] + rank;
        if (rank < count)
            arguments.to.keys[places[item]] = key;
    }
    __syncthreads();

    // The values follow the same way.
    for (uint32_t item = 0; item < Shape::threadItems; ++item)
        shared.values[ranks[item]] = values[item];
    __syncthreads();
    for (uint32_t item = 0; item < Shape::threadItems; ++item) {
        if (const uint32_t rank = item * Shape::blockThreads + threadIdx.x; rank < count)
            arguments.to.values[places[item]] = shared.values[rank];
    }
}

} // namespace warpbench::gpu
