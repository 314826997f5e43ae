#include "cuda/tracer/launch/launch_call.h"
#include "cuda/tracer/raw_writer.h"
#include "cuda/tracer/recorders.h"
#include "cuda/tracer/system.h"

#include <atomic>

namespace warpbench::tracer {
namespace {

/// Forgets a kernel when another takes its slot, which costs only asking again.
bool isNew(CUfunction kernel)
{
    static std::array<std::atomic<CUfunction>, 4093> seen{};
    std::atomic<CUfunction>& slot = seen[reinterpret_cast<std::uintptr_t>(kernel) % seen.size()];
    return slot.load(std::memory_order_relaxed) != kernel && slot.exchange(kernel) != kernel;
}

template <typename Function>
Function* driverFunction(const char* name)
{
    return reinterpret_cast<Function*>(system::driverFunction(name));
}

/// A launch takes either kind of handle, and only the driver can tell them apart.
[[gnu::cold, gnu::noinline]] int localBytesOf(CUfunction function)
{
    static auto* const getAttribute = driverFunction<decltype(cuFuncGetAttribute)>("cuFuncGetAttribute");
    static auto* const getFunction = driverFunction<decltype(cuKernelGetFunction)>("cuKernelGetFunction");
    int bytes = 0;
    if (getAttribute && getFunction &&
        getAttribute(&bytes, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, function) != CUDA_SUCCESS &&
        getFunction(&function, reinterpret_cast<CUkernel>(function)) == CUDA_SUCCESS)
        getAttribute(&bytes, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, function);
    return bytes;
}

} // namespace

void recordLocalMemory(CUpti_CallbackId driverFunction, const CUpti_CallbackData& call)
{
    const std::optional<LaunchCall> launch = LaunchCall::of(driverFunction, call.functionParams);
    if (!launch || !isNew(launch->function))
        return;
    if (const int bytes = localBytesOf(launch->function); bytes > 0)
        write(raw::LocalMemory{static_cast<std::uint32_t>(bytes)}, textOf(call.symbolName));
}

} // namespace warpbench::tracer
