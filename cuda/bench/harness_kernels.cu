#include "cuda/bench/harness_kernels.h"

namespace warpbench::gpu {

/// One thread writes one word.
extern "C" __global__ void fillRepeated(const FillArguments arguments)
{
    const RepeatedWords& array = arguments.array;
    if (const uint32_t index = itemIndex(); index < array.wordCount)
        array.words[index] = array.table[index % array.tableWords];
}

/// One thread checks one word.
extern "C" __global__ void compareRepeated(const CompareArguments arguments)
{
    const RepeatedWords& array = arguments.array;
    if (const uint32_t index = itemIndex(); index < array.wordCount)
        checkWord(&array.words[index], array.words[index], array.table[index % array.tableWords],
                  arguments.faults);
}

/// One block stamps the multiprocessor that it lands on. Of several on one, the first does.
extern "C" __global__ void stampClocks(const StampArguments arguments)
{
    uint32_t multiprocessor = 0;
    asm("mov.u32 %0, %%smid;" : "=r"(multiprocessor));
    if (multiprocessor >= StampArguments::slotCount)
        return;
    const ClockStamp now = readClocks();
    ClockStamp& stamp = arguments.stamps[multiprocessor];
    if (atomicCAS(reinterpret_cast<unsigned long long*>(&stamp.cycles), 0, now.cycles) == 0)
        stamp.nanoseconds = now.nanoseconds;
}

extern "C" __global__ void countLaunch(const CountArguments arguments)
{
    atomicAdd(arguments.launches, 1);
}

} // namespace warpbench::gpu
