#pragma once

#include "cuda/driver/card.h"

#include <cstdint>
#include <memory>
#include <optional>

namespace warpbench::gpu {

class Copier;

/// A GPU that can run the embedded kernels, current on the thread that opened it, with a memory budget.
class Gpu {
public:
    /// Opens the GPU with that index, or else the first that is usable. Throws an Error of code NoGpu
    /// that says why there is none. A cap of 0 allows all memory that is free.
    explicit Gpu(std::optional<int> index = std::nullopt, std::uint64_t memoryCapBytes = 0);
    ~Gpu();
    Q_DISABLE_COPY_MOVE(Gpu)

    const Card& card() const { return m_card; }
    CUcontext context() const { return m_context; }
    unsigned multiprocessorCount() const;

    /// Directs the calling thread's driver calls to this GPU.
    void makeCurrent() const;

    std::uint64_t availableBytes() const { return m_budgetBytes - m_usedBytes; }
    /// Of its memory, what other programs held when it was opened.
    double takenShare() const { return m_takenShare; }

    std::uint64_t peakBytes() const { return m_peakBytes; }

    /// Throws an Error of code GpuMemory, naming `purpose`, unless that much more fits the budget.
    void requireMemory(std::uint64_t sizeBytes, const QString& purpose) const;

    Copier& copier() const { return *m_copier; }

    CUdeviceptr allocate(std::uint64_t sizeBytes);
    void free(CUdeviceptr address, std::uint64_t sizeBytes) noexcept;

private:
    Card openFirstUsable(std::optional<int> index);
    void open(const Card& card);

    CUcontext m_context = nullptr;
    bool m_isCapped = false;
    double m_takenShare = 0;
    std::uint64_t m_budgetBytes = 0;
    std::uint64_t m_usedBytes = 0;
    std::uint64_t m_peakBytes = 0;
    std::unique_ptr<Copier> m_copier;
    Card m_card; ///< Last, because opening it sets the members above.
};

} // namespace warpbench::gpu
