#include "cuda/bench/checker.h"

#include "core/base/error.h"

namespace warpbench::gpu {

Checker::Checker(Gpu& gpu) : m_table(gpu), m_faults(gpu, 1)
{
    clear(m_faults.data(), 1);
    // A checker that could not fail would pass anything.
    const DeviceBuffer<uint32_t> canary(gpu, 1);
    poison(canary.data(), canary.sizeBytes());
    requireRight(compare(canary.data(), canary.sizeBytes(), {0}).wrongWords == 1, "its first check");
}

void Checker::fill(void* array, uint64_t sizeBytes, const Words& table)
{
    m_module.launch(sizeBytes / 4, FillArguments{{}, repeated(array, sizeBytes, table)});
}

void Checker::poison(void* array, uint64_t sizeBytes)
{
    driver().cuMemsetD8(addressOf(array), 0xff, sizeBytes);
}

Faults Checker::compare(void* array, uint64_t sizeBytes, const Words& table)
{
    m_module.launch(sizeBytes / 4, CompareArguments{{}, repeated(array, sizeBytes, table), faults()});
    return takeFaults();
}

Faults Checker::takeFaults() const
{
    const Faults found = download(faults());
    clear(faults(), 1);
    return found;
}

RepeatedWords Checker::repeated(void* array, uint64_t sizeBytes, const Words& table)
{
    m_table.upload(table);
    return {static_cast<uint32_t*>(array), m_table.data(), static_cast<uint32_t>(sizeBytes / 4),
            static_cast<uint32_t>(table.size())};
}

void requireRight(bool isRight, const QString& work)
{
    if (!isRight)
        throw GpuFault(QString("The GPU gave a wrong result in %1.").arg(work));
}

} // namespace warpbench::gpu
