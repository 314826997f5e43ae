#include "cuda/driver/card.h"

#include "core/base/error.h"

#include <array>

namespace warpbench::gpu {
namespace {

int driverVersion()
{
    int version = 0;
    driver().cuDriverGetVersion(&version);
    return version;
}

} // namespace

QString driverCudaVersion()
{
    return cudaVersionText(driverVersion());
}

bool isDriverNewerThanBuild()
{
    return driverVersion() > CUDA_VERSION;
}

int Card::count()
{
    driver().cuInit(0);
    int count = 0;
    driver().cuDeviceGetCount(&count);
    if (count == 0)
        check(CUDA_ERROR_NO_DEVICE, "cuDeviceGetCount");
    return count;
}

void Card::requireIndex(int index)
{
    if (index >= count())
        throw Error(
            ErrorCode::NoGpu,
            QString("There is no GPU %1: the driver sees %2, counted from 0.").arg(index).arg(count()));
}

Card Card::current()
{
    CUdevice device = 0;
    driver().cuCtxGetDevice(&device);
    int index = 0;
    while (Card(index).handle() != device)
        ++index;
    return Card(index);
}

Card::Card(int index) : m_index(index)
{
    requireIndex(index);
    driver().cuDeviceGet(&m_handle, index);
}

QString Card::name() const
{
    std::array<char, 256> name{};
    driver().cuDeviceGetName(name.data(), name.size() - 1, m_handle);
    return name.data();
}

QString Card::computeCapability() const
{
    return QString("%1.%2")
        .arg(attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR))
        .arg(attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR));
}

QString Card::pciAddressOf(int index)
{
    std::array<char, 32> address{};
    if (CUdevice device = 0; driver().cuDeviceGet.status(&device, index) == CUDA_SUCCESS)
        driver().cuDeviceGetPCIBusId.status(address.data(), address.size() - 1, device);
    return address.data();
}

int Card::attribute(CUdevice_attribute which) const
{
    int value = 0;
    driver().cuDeviceGetAttribute(&value, which, m_handle);
    return value;
}

bool Card::canAccess(int otherIndex) const
{
    CUdevice other = 0;
    int isPossible = 0;
    return driver().cuDeviceGet.status(&other, otherIndex) == CUDA_SUCCESS &&
           driver().cuDeviceCanAccessPeer.status(&isPossible, m_handle, other) == CUDA_SUCCESS &&
           isPossible != 0;
}

KernelSet Card::kernels() const
{
    return chooseKernels(embeddedKernelSets(), driverVersion(), qRound(computeCapability().toDouble() * 10),
                         name());
}

} // namespace warpbench::gpu
