#pragma once

#include "cuda/bench/expected.h"
#include "cuda/bench/harness_kernels.h"
#include "cuda/driver/device_buffer.h"
#include "cuda/driver/module.h"

namespace warpbench::gpu {

/// Fills arrays in GPU memory with a repeated table, and checks them against one.
class Checker {
public:
    explicit Checker(Gpu& gpu);

    void fill(void* array, uint64_t sizeBytes, const Words& table);

    /// Writes what no kernel should produce, so that output which is never written is caught.
    static void poison(void* array, uint64_t sizeBytes);

    Faults compare(void* array, uint64_t sizeBytes, const Words& table);

    /// For kernels that check words themselves. takeFaults() waits for them, and starts the count again.
    Faults* faults() const { return m_faults.data(); }
    Faults takeFaults() const;

    const Module& module() const { return m_module; }

private:
    RepeatedWords repeated(void* array, uint64_t sizeBytes, const Words& table);

    Module m_module{"harness_kernels"};
    DeviceBuffer<uint32_t> m_table;
    DeviceBuffer<Faults> m_faults;
};

/// Throws the Error for work that was done wrongly or not at all. `work` names it.
void requireRight(bool isRight, const QString& work);

inline void requireRight(const Faults& faults, const QString& work)
{
    requireRight(faults.wrongWords == 0, work);
}

} // namespace warpbench::gpu
