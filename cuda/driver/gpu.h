#pragma once

#include "cuda/driver/driver.h"

#include <QString>

#include <cstdint>
#include <optional>

namespace warpbench::gpu {

/// A GPU that can run the embedded kernels, current on the thread that opened it, with a memory budget.
class Gpu {
public:
    /// Opens the GPU with that index, or else the first that is usable. Throws an Error of code NoGpu
    /// that says why there is none. A cap of 0 allows all memory that is free.
    explicit Gpu(std::optional<int> index = std::nullopt, std::uint64_t memoryCapBytes = 0);
    ~Gpu();
    Q_DISABLE_COPY_MOVE(Gpu)

    const QString& name() const { return m_name; }
    const QString& driverVersion() const { return m_driverVersion; } ///< The newest CUDA that it supports.
    QString computeCapability() const;
    unsigned multiprocessorCount() const { return m_multiprocessorCount; }

    std::uint64_t availableBytes() const { return m_budgetBytes - m_usedBytes; }
    std::uint64_t peakBytes() const { return m_peakBytes; }

    /// Throws an Error of code GpuMemory, naming `purpose`, unless that much more fits the budget.
    void requireMemory(std::uint64_t sizeBytes, const QString& purpose) const;

    CUdeviceptr allocate(std::uint64_t sizeBytes);
    void free(CUdeviceptr address, std::uint64_t sizeBytes) noexcept;

private:
    void startDriver();
    void openFirstUsable(std::optional<int> index);
    void open(int index);
    int attribute(CUdevice_attribute which) const;

    CUdevice m_device = 0;
    QString m_name;
    QString m_driverVersion;
    unsigned m_multiprocessorCount = 0;
    bool m_isCapped = false;
    std::uint64_t m_budgetBytes = 0;
    std::uint64_t m_usedBytes = 0;
    std::uint64_t m_peakBytes = 0;
};

} // namespace warpbench::gpu
