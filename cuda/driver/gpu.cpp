#include "cuda/driver/gpu.h"

#include "core/base/error.h"
#include "core/base/units.h"

#include <QStringList>

#include <array>

namespace warpbench::gpu {
namespace {

QString cudaVersionText(int version)
{
    return QString("%1.%2").arg(version / 1000).arg(version % 1000 / 10);
}

} // namespace

Gpu::Gpu(std::optional<int> index, std::uint64_t memoryCapBytes)
{
    try {
        startDriver();
        openFirstUsable(index);
    } catch (const Error& error) {
        throw Error(ErrorCode::NoGpu, error.message(), error.advice());
    }
    m_isCapped = memoryCapBytes > 0 && memoryCapBytes < m_budgetBytes;
    if (m_isCapped)
        m_budgetBytes = memoryCapBytes;
}

Gpu::~Gpu()
{
    driver().cuDevicePrimaryCtxRelease.status(m_device);
}

void Gpu::startDriver()
{
    driver().cuInit(0);
    int version = 0;
    driver().cuDriverGetVersion(&version);
    m_driverVersion = cudaVersionText(version);
    // Machine code runs on any driver of the same major version as the compiler, or later.
    constexpr int needed = CUDA_VERSION / 1000 * 1000;
    if (version < needed)
        throw Error(ErrorCode::NoGpu,
                    QString("The NVIDIA driver supports CUDA %1, and Warpbench's kernels need %2.")
                        .arg(m_driverVersion, cudaVersionText(needed)),
                    "Update the NVIDIA driver.");
}

void Gpu::openFirstUsable(std::optional<int> index)
{
    int count = 0;
    driver().cuDeviceGetCount(&count);
    if (count == 0)
        check(CUDA_ERROR_NO_DEVICE, "cuDeviceGetCount");
    if (index && *index >= count)
        throw Error(
            ErrorCode::NoGpu,
            QString("There is no GPU %1: the driver sees %2, counted from 0.").arg(*index).arg(count));

    QStringList reasons;
    QString advice;
    for (int candidate = index.value_or(0); candidate <= index.value_or(count - 1); ++candidate) {
        try {
            open(candidate);
            return;
        } catch (const Error& error) {
            reasons << QString("GPU %1: %2").arg(QString::number(candidate), error.message());
            advice = error.advice();
        }
    }
    throw Error(ErrorCode::NoGpu, reasons.join(' '), advice);
}

void Gpu::open(int index)
{
    driver().cuDeviceGet(&m_device, index);
    std::array<char, 256> name{};
    driver().cuDeviceGetName(name.data(), name.size() - 1, m_device);
    m_name = name.data();
    m_multiprocessorCount = static_cast<unsigned>(attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT));
    constexpr double oldest = WARPBENCH_OLDEST_GPU / 10.0;
    if (computeCapability().toDouble() < oldest)
        throw Error(ErrorCode::NoGpu,
                    QString("%1 has compute capability %2, and Warpbench's kernels need %3.")
                        .arg(m_name, computeCapability(), QString::number(oldest, 'f', 1)));

    CUcontext context = nullptr;
    driver().cuDevicePrimaryCtxRetain(&context, m_device);
    try {
        driver().cuCtxSetCurrent(context);
        std::size_t freeBytes = 0;
        std::size_t totalBytes = 0;
        driver().cuMemGetInfo(&freeBytes, &totalBytes);
        m_budgetBytes = freeBytes - freeBytes / 32; // The driver rounds sizes up, and loads kernels later.
    } catch (const Error&) {
        driver().cuDevicePrimaryCtxRelease.status(m_device);
        throw;
    }
}

int Gpu::attribute(CUdevice_attribute which) const
{
    int value = 0;
    driver().cuDeviceGetAttribute(&value, which, m_device);
    return value;
}

QString Gpu::computeCapability() const
{
    return QString("%1.%2")
        .arg(attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR))
        .arg(attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR));
}

void Gpu::requireMemory(std::uint64_t sizeBytes, const QString& purpose) const
{
    if (sizeBytes <= availableBytes())
        return;
    const QString limit = m_isCapped ? "the limit set for the job is " + formatBytes(m_budgetBytes)
                                     : QString("%1 has %2 free").arg(m_name, formatBytes(m_budgetBytes));
    throw Error(ErrorCode::GpuMemory,
                QString("%1 needs %2 of GPU memory, and %3.")
                    .arg(purpose, formatBytes(m_usedBytes + sizeBytes), limit),
                m_isCapped ? "Raise --gpu-memory, or run the job on the CPU." : "Run the job on the CPU.");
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
