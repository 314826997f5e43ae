// A stand-in for libcuda.so.1 that loads, lists devices and fails on request. It runs no kernel.
//
//   FAKE_CUDA_DEVICES  compute capabilities, such as "61,90" (the default is one 9.0)
//   FAKE_CUDA_VERSION  the CUDA version of the driver, such as 12040
//   FAKE_CUDA_FAIL     a call and the status that it returns, such as "cuInit=100"

#include <cuda.h>

#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <string>
#include <vector>

namespace {

std::string setting(const char* name, const std::string& fallback)
{
    const char* value = std::getenv(name);
    return value ? value : fallback;
}

std::vector<int> capabilities()
{
    std::vector<int> found;
    std::istringstream list(setting("FAKE_CUDA_DEVICES", "90"));
    for (std::string item; std::getline(list, item, ',');)
        found.push_back(std::stoi(item));
    return found;
}

CUresult statusOf(const std::string& call)
{
    const std::string failure = setting("FAKE_CUDA_FAIL", "");
    return failure.starts_with(call + '=') ? static_cast<CUresult>(std::stoi(failure.substr(call.size() + 1)))
                                           : CUDA_SUCCESS;
}

template <typename T>
CUresult answer(const std::string& call, T* place, T value)
{
    *place = value;
    return statusOf(call);
}

} // namespace

// NOLINTBEGIN(readability-named-parameter,readability-inconsistent-declaration-parameter-name)
CUresult cuInit(unsigned)
{
    return statusOf("cuInit");
}
CUresult cuDriverGetVersion(int* version)
{
    return answer("cuDriverGetVersion", version,
                  std::stoi(setting("FAKE_CUDA_VERSION", std::to_string(CUDA_VERSION))));
}
CUresult cuDeviceGetCount(int* count)
{
    return answer("cuDeviceGetCount", count, static_cast<int>(capabilities().size()));
}
CUresult cuDeviceGet(CUdevice* device, int index)
{
    return answer("cuDeviceGet", device, index);
}

CUresult cuDeviceGetName(char* name, int size, CUdevice device)
{
    (void)std::snprintf(name, static_cast<std::size_t>(size), "Fake %d", device);
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice device)
{
    const int capability = capabilities().at(static_cast<std::size_t>(device));
    return answer("cuDeviceGetAttribute", value,
                  attribute == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR ? capability % 10
                                                                            : capability / 10);
}

CUresult cuMemGetInfo(std::size_t* free, std::size_t* total)
{
    *total = 1 << 20;
    return answer("cuMemGetInfo", free, *total);
}

CUresult cuDevicePrimaryCtxRetain(CUcontext*, CUdevice)
{
    return statusOf("cuDevicePrimaryCtxRetain");
}
CUresult cuDevicePrimaryCtxRelease(CUdevice)
{
    return CUDA_SUCCESS;
}
CUresult cuCtxSetCurrent(CUcontext)
{
    return statusOf("cuCtxSetCurrent");
}
CUresult cuModuleLoadData(CUmodule*, const void*)
{
    return statusOf("cuModuleLoadData");
}
CUresult cuModuleUnload(CUmodule)
{
    return CUDA_SUCCESS;
}
CUresult cuModuleGetFunction(CUfunction*, CUmodule, const char*)
{
    return statusOf("cuModuleGetFunction");
}
CUresult cuMemAlloc(CUdeviceptr* address, std::size_t)
{
    return answer("cuMemAlloc", address, CUdeviceptr{4096});
}
CUresult cuMemFree(CUdeviceptr)
{
    return CUDA_SUCCESS;
}
CUresult cuMemcpyHtoD(CUdeviceptr, const void*, std::size_t)
{
    return statusOf("cuMemcpyHtoD");
}
CUresult cuLaunchKernel(CUfunction, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                        CUstream, void**, void**)
{
    const CUresult status = statusOf("cuLaunchKernel");
    return status == CUDA_SUCCESS ? CUDA_ERROR_ILLEGAL_ADDRESS : status;
}
// NOLINTEND(readability-named-parameter,readability-inconsistent-declaration-parameter-name)
