// A stand-in for libcuda.so.1 that lists devices and fails on request. Its memory is the host's, its work is
// done at once, and a kernel that fake_kernels.cpp does not know gives an illegal address. fake_gpus.h says
// how its GPUs are chosen.
//
//   FAKE_CUDA_VERSION  the CUDA version of the driver, such as 12040
//   FAKE_CUDA_MIB      the memory of each GPU (1), or with a profile what is free of it (1,024)
//   FAKE_CUDA_PEERS    0 if the GPUs cannot reach each other
//   FAKE_CUDA_FAIL     a call or kernel and the status that it returns, such as "cuInit=100"
//   FAKE_CUDA_SKIP     a kernel that claims success and does nothing
//   FAKE_CUDA_HANG     1 for a driver that never starts
//   FAKE_CUDA_CRASH       a kernel whose launch kills the process

#include "tests/fakes/fake_clock.h"
#include "tests/fakes/fake_crash.h"
#include "tests/fakes/fake_kernels.h"
#include "tests/fakes/fake_settings.h"

#include <QHash>

#include <cuda.h>

#include <chrono>
#include <cstring>
#include <thread>

// Drivers before 570 have only its first version.
#undef cuEventElapsedTime

using namespace warpbench::fake;

// NOLINTBEGIN(readability-identifier-naming): cuda.h names them.
struct CUevent_st {
    double nanoseconds;
};
// NOLINTEND(readability-identifier-naming)

namespace {

/// As with the real driver, a kernel's fault makes all later work of the process fail.
CUresult fault = CUDA_SUCCESS;

thread_local CUcontext current = nullptr;

CUresult statusOf(const QString& call)
{
    const QString failure = qEnvironmentVariable("FAKE_CUDA_FAIL");
    return failure.section('=', 0, 0) == call ? static_cast<CUresult>(failure.section('=', 1).toInt())
                                              : CUDA_SUCCESS;
}

template <typename T>
CUresult answer(const QString& call, T* place, T value)
{
    *place = value;
    return statusOf(call);
}

const QList<FakeGpu>& gpus()
{
    static const QList<FakeGpu> all = fakeGpus();
    return all;
}

/// A context's handle is its device's number, counted from 1.
FakeGpu gpuOf(CUcontext context)
{
    return gpus().value(reinterpret_cast<std::intptr_t>(context) - 1);
}

std::size_t freeBytesOf(const FakeGpu& gpu)
{
    return static_cast<std::size_t>(number("FAKE_CUDA_MIB", gpu.hasProfile() ? 1024 : 1)) << 20;
}

std::size_t memoryBytesOf(const FakeGpu& gpu)
{
    return gpu.hasProfile() ? static_cast<std::size_t>(gpu.whole("memory_mib")) << 20 : freeBytesOf(gpu);
}

void hang()
{
    std::this_thread::sleep_for(std::chrono::hours(1));
}

void* pointer(CUdeviceptr address)
{
    return reinterpret_cast<void*>(address); // NOLINT(performance-no-int-to-ptr)
}

CUresult copy(const QString& call, void* target, const void* source, std::size_t sizeBytes)
{
    std::memcpy(target, source, workedBytes(gpuOf(current), sizeBytes));
    return statusOf(call);
}

} // namespace

// NOLINTBEGIN(readability-named-parameter,readability-inconsistent-declaration-parameter-name)
CUresult cuInit(unsigned)
{
    if (number("FAKE_CUDA_HANG", 0) != 0)
        hang();
    return statusOf("cuInit");
}
CUresult cuGetErrorName(CUresult error, const char** pStr)
{
    *pStr = "CUDA_ERROR_OUT_OF_MEMORY";
    return error == CUDA_ERROR_OUT_OF_MEMORY ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuDriverGetVersion(int* version)
{
    return answer("cuDriverGetVersion", version, number("FAKE_CUDA_VERSION", CUDA_VERSION));
}
CUresult cuDeviceGetCount(int* count)
{
    return answer("cuDeviceGetCount", count, static_cast<int>(gpus().size()));
}
CUresult cuDeviceGet(CUdevice* device, int index)
{
    return answer(QString("cuDeviceGet%1").arg(index), device, index);
}
CUresult cuDeviceTotalMem(std::size_t* total, CUdevice device)
{
    return answer("cuDeviceTotalMem", total, memoryBytesOf(gpus().at(device)));
}
CUresult cuDeviceCanAccessPeer(int* isPossible, CUdevice, CUdevice)
{
    return answer("cuDeviceCanAccessPeer", isPossible, number("FAKE_CUDA_PEERS", 1));
}
CUresult cuDeviceGetName(char* name, int size, CUdevice device)
{
    qstrncpy(name, qPrintable(gpus().at(device).name()), static_cast<std::size_t>(size));
    return CUDA_SUCCESS;
}
CUresult cuDeviceGetPCIBusId(char* address, int size, CUdevice device)
{
    qstrncpy(address, qPrintable(gpus().at(device).pciAddress()), static_cast<std::size_t>(size));
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice device)
{
    constexpr int newerThanCudaH = 250;
    const FakeGpu& gpu = gpus().at(device);
    const int capability = gpu.whole("capability");
    QHash<int, int> values{{CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, capability / 10},
                           {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, capability % 10},
                           {CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, gpu.whole("multiprocessors", 1)},
                           {CU_DEVICE_ATTRIBUTE_CLOCK_RATE, 1000 * gpu.whole("clock_mhz", 2000)},
                           {CU_DEVICE_ATTRIBUTE_WARP_SIZE, 32},
                           {CU_DEVICE_ATTRIBUTE_INTEGRATED, gpu.flag("integrated")},
                           {CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT, gpu.flag("wddm")},
                           {newerThanCudaH, 7}};
    if (gpu.hasProfile())
        values.insert({{CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE, 1000 * gpu.whole("memory_clock_mhz")},
                       {CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH, gpu.whole("bus_bits")},
                       {CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE, gpu.whole("l2_bytes")},
                       {CU_DEVICE_ATTRIBUTE_ECC_ENABLED, gpu.flag("ecc")}});
    return values.contains(attribute) ? answer("cuDeviceGetAttribute", value, values[attribute])
                                      : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice device)
{
    *context = static_cast<CUcontext>(pointer(static_cast<CUdeviceptr>(device) + 1));
    return std::max(fault, statusOf("cuDevicePrimaryCtxRetain"));
}
CUresult cuDevicePrimaryCtxRelease(CUdevice)
{
    return CUDA_SUCCESS;
}
CUresult cuCtxSetCurrent(CUcontext context)
{
    return answer("cuCtxSetCurrent", &current, context);
}
CUresult cuCtxGetDevice(CUdevice* device)
{
    *device = static_cast<CUdevice>(reinterpret_cast<std::intptr_t>(current)) - 1;
    return current ? CUDA_SUCCESS : CUDA_ERROR_INVALID_CONTEXT;
}
CUresult cuCtxSynchronize()
{
    return fault;
}
CUresult cuCtxEnablePeerAccess(CUcontext, unsigned)
{
    return CUDA_SUCCESS;
}
CUresult cuStreamCreate(CUstream*, unsigned)
{
    return CUDA_SUCCESS;
}
CUresult cuStreamSynchronize(CUstream)
{
    return CUDA_SUCCESS;
}

CUresult cuEventCreate(CUevent* event, unsigned)
{
    return answer("cuEventCreate", event, new CUevent_st);
}
CUresult cuEventDestroy(CUevent event)
{
    delete event;
    return CUDA_SUCCESS;
}
CUresult cuEventRecord(CUevent event, CUstream)
{
    return answer("cuEventRecord", &event->nanoseconds, now(gpuOf(current)).nanoseconds);
}
extern "C" CUresult cuEventElapsedTime(float* milliseconds, CUevent start, CUevent end)
{
    return answer("cuEventElapsedTime", milliseconds,
                  static_cast<float>((end->nanoseconds - start->nanoseconds) / 1e6));
}

CUresult cuMemGetInfo(std::size_t* free, std::size_t* total)
{
    // A real card's whole memory would be too much for a test. Where it is the host's, caches have taken
    // nearly all.
    const FakeGpu gpu = gpuOf(current);
    *total = gpu.flag("crowded") ? memoryBytesOf(gpu) : freeBytesOf(gpu);
    return answer("cuMemGetInfo", free, gpu.flag("integrated") ? std::size_t{1} << 20 : freeBytesOf(gpu));
}
CUresult cuMemAlloc(CUdeviceptr* address, std::size_t sizeBytes)
{
    const CUresult status = statusOf("cuMemAlloc");
    *address = status == CUDA_SUCCESS ? reinterpret_cast<CUdeviceptr>(std::malloc(sizeBytes)) : 0;
    return status;
}
CUresult cuMemHostAlloc(void** memory, std::size_t sizeBytes, unsigned)
{
    const CUresult status = statusOf("cuMemHostAlloc");
    *memory = status == CUDA_SUCCESS ? std::malloc(sizeBytes) : nullptr;
    return status;
}
CUresult cuMemFreeHost(void* memory)
{
    std::free(memory);
    return CUDA_SUCCESS;
}
CUresult cuMemFree(CUdeviceptr address)
{
    forgetArray(pointer(address));
    return cuMemFreeHost(pointer(address));
}
CUresult cuMemsetD8(CUdeviceptr target, unsigned char value, std::size_t size)
{
    std::memset(pointer(target), value, workedBytes(gpuOf(current), size));
    return CUDA_SUCCESS;
}
CUresult cuMemcpyHtoD(CUdeviceptr target, const void* source, std::size_t size)
{
    return copy("cuMemcpyHtoD", pointer(target), source, size);
}
CUresult cuMemcpyDtoH(void* target, CUdeviceptr source, std::size_t size)
{
    readArray(gpuOf(current), target, pointer(source), size);
    return statusOf("cuMemcpyDtoH");
}
CUresult cuMemcpyHtoDAsync(CUdeviceptr target, const void* source, std::size_t size, CUstream)
{
    passHostCopy(gpuOf(current), size);
    return cuMemcpyHtoD(target, source, size);
}
CUresult cuMemcpyDtoHAsync(void* target, CUdeviceptr source, std::size_t size, CUstream)
{
    passHostCopy(gpuOf(current), size);
    return cuMemcpyDtoH(target, source, size);
}
CUresult cuMemcpyPeerAsync(CUdeviceptr target, CUcontext to, CUdeviceptr source, CUcontext from,
                           std::size_t size, CUstream)
{
    passPeerCopy(gpuOf(from), gpuOf(to), size);
    const CUresult status = copy("cuMemcpyPeerAsync", pointer(target), pointer(source), size);
    if (gpuOf(from).flag("corrupts_copies") || gpuOf(to).flag("corrupts_copies"))
        *static_cast<char*>(pointer(target)) ^= 1;
    return status;
}

CUresult cuModuleLoadData(CUmodule*, const void*)
{
    return statusOf("cuModuleLoadData");
}
CUresult cuModuleUnload(CUmodule)
{
    return CUDA_SUCCESS;
}

/// A function's handle is its name, which the program keeps for ever.
CUresult cuModuleGetFunction(CUfunction* function, CUmodule, const char* name)
{
    return answer("cuModuleGetFunction", function, reinterpret_cast<CUfunction>(const_cast<char*>(name)));
}

CUresult cuLaunchKernel(CUfunction function, unsigned blocks, unsigned, unsigned, unsigned, unsigned,
                        unsigned, unsigned, CUstream, void** arguments, void**)
{
    const auto* name = reinterpret_cast<const char*>(function);
    if (list("FAKE_CUDA_CRASH").contains(name))
        crash();
    const FakeGpu gpu = gpuOf(current);
    if (gpu.facts["hang"] == name)
        hang();
    fault = std::max({fault, statusOf("cuLaunchKernel"), statusOf(name),
                      gpu.facts["fail"] == name ? CUDA_ERROR_LAUNCH_FAILED : CUDA_SUCCESS});
    const bool skips = list("FAKE_CUDA_SKIP").contains(name) || gpu.facts["skip"] == name;
    if (fault == CUDA_SUCCESS && !skips && !runKernel(gpu, name, blocks, *arguments))
        fault = CUDA_ERROR_ILLEGAL_ADDRESS;
    const double startNs = now(gpu).nanoseconds;
    passKernel(gpu, name, blocks, *arguments);
    if (const double limitMs = gpu.number("watchdog_ms");
        limitMs > 0 && now(gpu).nanoseconds - startNs > limitMs * 1e6)
        fault = CUDA_ERROR_LAUNCH_TIMEOUT;
    return fault;
}
// NOLINTEND(readability-named-parameter,readability-inconsistent-declaration-parameter-name)
