#include "cuda/driver/driver.h"

#include "core/base/error.h"
#include "cuda/driver/driver_library.h"

#include <algorithm>
#include <array>

namespace warpbench::gpu {
namespace {

struct Explanation {
    CUresult status;
    ErrorCode code;
    const char* meaning;
    const char* advice;
};

constexpr const char* updateDriver = "Update the NVIDIA driver.";

/// CUDA_ERROR_CONTAINED, which early headers of CUDA 12 lack.
constexpr auto containedError = static_cast<CUresult>(226);

constexpr std::array explanations{
    Explanation{CUDA_ERROR_NO_DEVICE, ErrorCode::NoGpu, "The NVIDIA driver sees no GPU",
                "Check that nvidia-smi lists one, and that CUDA_VISIBLE_DEVICES does not hide it."},
    Explanation{CUDA_ERROR_STUB_LIBRARY, ErrorCode::NoGpu,
                "The CUDA library that was found is only a toolkit's stub",
                "Take the toolkit's stubs folder out of the library search path."},
    Explanation{CUDA_ERROR_SYSTEM_DRIVER_MISMATCH, ErrorCode::NoGpu,
                "The NVIDIA kernel module and the CUDA library are of different versions",
                "Restart the computer if the driver was updated."},
    Explanation{needsNewerDriver, ErrorCode::NoGpu, "The NVIDIA driver is too old", updateDriver},
    Explanation{CUDA_ERROR_UNSUPPORTED_PTX_VERSION, ErrorCode::NoGpu,
                "The NVIDIA driver is too old to compile Warpbench's kernels for this GPU", updateDriver},
    Explanation{CUDA_ERROR_NO_BINARY_FOR_GPU, ErrorCode::NoGpu,
                "This build of Warpbench has no kernels for this GPU", ""},
    Explanation{CUDA_ERROR_DEVICE_UNAVAILABLE, ErrorCode::NoGpu, "Another program has the GPU to itself",
                "Wait for it to finish, or choose another GPU."},
    Explanation{CUDA_ERROR_OUT_OF_MEMORY, ErrorCode::GpuMemory, "The GPU ran out of memory",
                "Close other programs that use it."},
    Explanation{CUDA_ERROR_LAUNCH_TIMEOUT, ErrorCode::Failed, "The display's watchdog stopped the GPU",
                "Use a GPU that drives no display."},
    Explanation{CUDA_ERROR_INVALID_PTX, ErrorCode::Failed, "The driver could not compile Warpbench's kernels",
                updateDriver},
    Explanation{CUDA_ERROR_JIT_COMPILER_NOT_FOUND, ErrorCode::Failed, "The driver's PTX compiler is missing",
                "Reinstall the NVIDIA driver. A container also needs its libnvidia-ptxjitcompiler."},
    Explanation{CUDA_ERROR_JIT_COMPILATION_DISABLED, ErrorCode::Failed,
                "The driver is not allowed to compile kernels", "Unset CUDA_DISABLE_PTX_JIT."},
    Explanation{CUDA_ERROR_SYSTEM_NOT_READY, ErrorCode::NoGpu, "The GPUs are not ready",
                "On a server with NVSwitch, start nvidia-fabricmanager, of the driver's own version."},
    Explanation{CUDA_ERROR_ECC_UNCORRECTABLE, ErrorCode::GpuFault, "The GPU's memory has a hardware fault",
                ""},
    Explanation{CUDA_ERROR_NVLINK_UNCORRECTABLE, ErrorCode::GpuFault,
                "An NVLink had an error that it could not correct", ""},
};

/// Warpbench's kernels are known to be sound, so only the hardware makes them end in these ways.
constexpr std::array kernelFaults{containedError,
                                  CUDA_ERROR_ILLEGAL_ADDRESS,
                                  CUDA_ERROR_HARDWARE_STACK_ERROR,
                                  CUDA_ERROR_ILLEGAL_INSTRUCTION,
                                  CUDA_ERROR_MISALIGNED_ADDRESS,
                                  CUDA_ERROR_INVALID_ADDRESS_SPACE,
                                  CUDA_ERROR_INVALID_PC,
                                  CUDA_ERROR_LAUNCH_FAILED};

Explanation explanationOf(CUresult status)
{
    if (const auto known = std::ranges::find(explanations, status, &Explanation::status);
        known != explanations.end())
        return *known;
    if (std::ranges::find(kernelFaults, status) != kernelFaults.end())
        return {status, ErrorCode::GpuFault, "The GPU failed", ""};
    return {status, ErrorCode::Failed, "The NVIDIA driver reported an error", ""};
}

Driver load()
{
    const DriverLibrary library(DriverLibrary::Kind::Cuda);
    if (!library.isLoaded())
        throw Error(ErrorCode::NoGpu, "No NVIDIA driver was found.",
                    QString("If this computer has an NVIDIA GPU, install its driver, which provides %1.")
                        .arg(library.fileName()));
    Driver table;
#define WARPBENCH_BIND(function) table.function.bind(#function, library.resolve(QT_STRINGIFY(function)));
    WARPBENCH_DRIVER_FUNCTIONS(WARPBENCH_BIND)
#undef WARPBENCH_BIND
    // CUDA 13's header asks for its second version, which drivers before 570 lack.
    if (!library.resolve(QT_STRINGIFY(cuEventElapsedTime)))
        table.cuEventElapsedTime.bind("cuEventElapsedTime", library.resolve("cuEventElapsedTime"));
    return table;
}

} // namespace

const Driver& driver()
{
    static const Driver table = load();
    return table;
}

void check(CUresult status, const char* call)
{
    if (status == CUDA_SUCCESS)
        return;
    const char* name = nullptr;
    const QString statusText = driver().cuGetErrorName.status(status, &name) == CUDA_SUCCESS
                                   ? QString(name)
                                   : QString("error %1").arg(static_cast<int>(status));
    const Explanation explanation = explanationOf(status);
    throw Error(explanation.code, QString("%1 (%2: %3).").arg(explanation.meaning, call, statusText),
                explanation.advice);
}

} // namespace warpbench::gpu
