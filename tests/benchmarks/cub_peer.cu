#include "tests/benchmarks/cub_peer.h"

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>

#include <stdexcept>

namespace warpbench::test {
namespace {

void check(cudaError_t status)
{
    if (status != cudaSuccess)
        throw std::runtime_error(cudaGetErrorString(status));
}

} // namespace

void cubSortPairs(void* scratch, std::size_t& scratchBytes, std::uint64_t* keys, std::uint64_t* spareKeys,
                  std::uint32_t* values, std::uint32_t* spareValues, std::uint32_t count)
{
    cub::DoubleBuffer keyBuffers(keys, spareKeys);
    cub::DoubleBuffer valueBuffers(values, spareValues);
    check(cub::DeviceRadixSort::SortPairs(scratch, scratchBytes, keyBuffers, valueBuffers, count));
}

void cubExclusiveSum(void* scratch, std::size_t& scratchBytes, std::uint32_t* values, std::uint32_t count)
{
    check(cub::DeviceScan::ExclusiveSum(scratch, scratchBytes, values, count));
}

} // namespace warpbench::test
