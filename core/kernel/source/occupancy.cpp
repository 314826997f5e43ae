#include "core/base/units.h"
#include "core/kernel/source/build.h"

#include <array>

namespace warpbench::kernel {
namespace {

/// What one multiprocessor holds, from the CUDA Programming Guide and cuda_occupancy.h.
struct Limits {
    int capability;
    int warps;
    int blocks;
    int sharedKibibytes;
};

constexpr auto allLimits = std::to_array<Limits>({
    {60, 64, 32, 64},
    {61, 64, 32, 96},
    {70, 64, 32, 96},
    {75, 32, 16, 64},
    {80, 64, 32, 164},
    {86, 48, 16, 100},
    {87, 48, 16, 164},
    {88, 48, 16, 100},
    {89, 48, 24, 100},
    {90, 64, 32, 228},
    {100, 64, 32, 228},
    {103, 64, 32, 228},
    {110, 48, 24, 228},
    {120, 48, 24, 100},
    {121, 48, 24, 100},
});

int roundedUp(int value, int unit)
{
    return (value + unit - 1) / unit * unit;
}

} // namespace

Occupancy Occupancy::of(int capability, int blockThreads, int registers, int sharedBytes)
{
    const auto limits = std::ranges::find(allLimits, capability, &Limits::capability);
    if (limits == allLimits.end() || blockThreads < 1)
        return {blockThreads, 0, 0, {}};
    const int blockWarps = roundedUp(blockThreads, 32) / 32;
    // Each scheduler has its own part of the registers, which go to warps in units of 256.
    const int schedulers = capability == 60 ? 2 : 4;
    const int warpsByRegisters =
        65536 / schedulers / roundedUp(32 * std::max(1, registers), 256) * schedulers;
    const int blockSharedBytes =
        capability >= 80 ? roundedUp(sharedBytes + 1024, 128) : roundedUp(sharedBytes, 256);
    const std::array<std::pair<int, const char*>, 4> counts{{
        {blockThreads > 1024 ? 0 : limits->warps / blockWarps, "warps"},
        {warpsByRegisters / blockWarps, "registers"},
        {limits->sharedKibibytes * 1024 / std::max(1, blockSharedBytes), "shared memory"},
        {limits->blocks, "block size"},
    }};
    const auto [blocks, limit] = std::ranges::min(counts, {}, &std::pair<int, const char*>::first);
    const bool isFull = blocks * blockWarps == limits->warps;
    return {blockThreads, blocks, static_cast<double>(blocks * blockWarps) / limits->warps,
            !isFull && limit == counts[0].second ? "block size" : limit};
}

QString Occupancy::text() const
{
    if (limit.isEmpty())
        return "Unknown";
    if (blocks == 0)
        return QString("Cannot launch at %1 threads, for its %2").arg(blockThreads).arg(limit);
    return QString("%1% at %2 threads%3")
        .arg(qRound(100 * share))
        .arg(blockThreads)
        .arg(share < 1 ? ", limited by " + limit : "");
}

} // namespace warpbench::kernel
