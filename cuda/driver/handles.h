#pragma once

// Owners of the driver's small objects. Each is made in the current context.

#include "core/base/error.h"
#include "core/base/units.h"
#include "cuda/driver/driver.h"

#include <memory>

namespace warpbench::gpu {

template <auto Destroy>
struct DestroyWith {
    void operator()(auto* handle) const { (driver().*Destroy).status(handle); }
};

using Event = std::unique_ptr<CUevent_st, DestroyWith<&Driver::cuEventDestroy>>;
using Stream = std::unique_ptr<CUstream_st, DestroyWith<&Driver::cuStreamDestroy>>;
using Graph = std::unique_ptr<CUgraph_st, DestroyWith<&Driver::cuGraphDestroy>>;
using GraphExecutable = std::unique_ptr<CUgraphExec_st, DestroyWith<&Driver::cuGraphExecDestroy>>;
using PinnedMemory = std::unique_ptr<void, DestroyWith<&Driver::cuMemFreeHost>>;

inline Event makeEvent()
{
    CUevent event = nullptr;
    driver().cuEventCreate(&event, CU_EVENT_DEFAULT);
    return Event(event);
}

/// By default its work waits for earlier work in the default stream, and later work there waits for it.
inline Stream makeStream(CUstream_flags flags = CU_STREAM_DEFAULT)
{
    CUstream stream = nullptr;
    driver().cuStreamCreate(&stream, flags);
    return Stream(stream);
}

inline PinnedMemory allocatePinned(std::size_t sizeBytes)
{
    void* memory = nullptr;
    const CUresult status = driver().cuMemHostAlloc.status(&memory, sizeBytes, 0);
    if (status == CUDA_ERROR_OUT_OF_MEMORY)
        throw JobError(
            QString("The driver could not pin %1 of the computer's memory.").arg(formatBytes(sizeBytes)),
            "Close other programs.");
    check(status, "cuMemHostAlloc");
    return PinnedMemory(memory);
}

} // namespace warpbench::gpu
