#include "cuda/driver/gpu.h"

#include "core/base/error.h"
#include "core/base/process_limits.h"
#include "core/base/units.h"
#include "cuda/driver/copier.h"

namespace warpbench::gpu {

Gpu::Gpu(std::optional<int> index, std::uint64_t memoryCapBytes) : m_card(openFirstUsable(index))
{
    m_copier = std::make_unique<Copier>(m_context);
    m_isCapped = memoryCapBytes > 0 && memoryCapBytes < m_budgetBytes;
    if (m_isCapped)
        m_budgetBytes = memoryCapBytes;
}

Gpu::~Gpu()
{
    m_copier.reset();
    driver().cuDevicePrimaryCtxRelease.status(m_card.handle());
}

Card Gpu::openFirstUsable(std::optional<int> index)
try {
    const int count = Card::count();
    Card::requireIndex(index.value_or(0));
    QStringList reasons;
    QString advice;
    for (int candidate = index.value_or(0); candidate <= index.value_or(count - 1); ++candidate) {
        try {
            const Card card(candidate);
            open(card);
            return card;
        } catch (const Error& error) {
            reasons << QString("GPU %1: %2").arg(QString::number(candidate), error.message());
            advice = error.advice();
        }
    }
    throw Error(ErrorCode::NoGpu, reasons.join(' '), advice);
} catch (const Error& error) {
    throw Error(ErrorCode::NoGpu, error.message(), error.advice());
}

void Gpu::open(const Card& card)
{
    card.kernels();
    driver().cuDevicePrimaryCtxRetain(&m_context, card.handle());
    try {
        makeCurrent();
        std::size_t freeBytes = 0;
        std::size_t totalBytes = 0;
        driver().cuMemGetInfo(&freeBytes, &totalBytes);
        // What the driver calls free is then the host's too, and leaves out caches that could be given up.
        if (card.attribute(CU_DEVICE_ATTRIBUTE_INTEGRATED) != 0)
            freeBytes = std::min<std::uint64_t>(totalBytes, shareMemoryWithGpu());
        else
            m_takenShare = 1 - static_cast<double>(freeBytes) / static_cast<double>(totalBytes);
        m_budgetBytes = freeBytes - freeBytes / 32; // The driver rounds sizes up, and loads kernels later.
    } catch (const Error&) {
        driver().cuDevicePrimaryCtxRelease.status(card.handle());
        throw;
    }
}

void Gpu::makeCurrent() const
{
    driver().cuCtxSetCurrent(m_context);
}

unsigned Gpu::multiprocessorCount() const
{
    return static_cast<unsigned>(m_card.attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT));
}

void Gpu::requireMemory(std::uint64_t sizeBytes, const QString& purpose) const
{
    if (sizeBytes <= availableBytes())
        return;
    const QString limit = m_isCapped
                              ? "the limit set for the job is " + formatBytes(m_budgetBytes)
                              : QString("%1 has %2 free").arg(m_card.name(), formatBytes(m_budgetBytes));
    throw Error(ErrorCode::GpuMemory,
                QString("%1 needs %2 of GPU memory, and %3.")
                    .arg(purpose, formatBytes(m_usedBytes + sizeBytes), limit),
                m_isCapped ? "Raise --gpu-memory." : "Close other programs that use the GPU.");
}

CUdeviceptr Gpu::allocate(std::uint64_t sizeBytes)
{
    requireMemory(sizeBytes, "The job");
    CUdeviceptr address = 0;
    driver().cuMemAlloc(&address, sizeBytes);
    m_usedBytes += sizeBytes;
    m_peakBytes = std::max(m_peakBytes, m_usedBytes);
    return address;
}

void Gpu::free(CUdeviceptr address, std::uint64_t sizeBytes) noexcept
{
    driver().cuMemFree.status(address);
    m_usedBytes -= sizeBytes;
}

} // namespace warpbench::gpu
