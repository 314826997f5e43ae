#pragma once

#include <QString>

#include <span>

namespace warpbench::gpu {

/// All the kernels, as one toolkit compiled them. Its fatbins are the resources in :/kernels/CUDA.
struct KernelSet {
    int cuda;             ///< The major version. The machine code runs on any driver of that or a later one.
    int oldestCapability; ///< Such as 75.
};

/// Newest first. WARPBENCH_KERNELS, if it is set, leaves only that of the CUDA version that it names.
std::span<const KernelSet> embeddedKernelSets();

/// The first that suits the driver, whose version is as cuDriverGetVersion() gives it, and the GPU. Throws an
/// Error of code NoGpu if none does.
KernelSet chooseKernels(std::span<const KernelSet> sets, int driverVersion, int capability,
                        const QString& gpuName);

/// For example 12.4 for 12040.
QString cudaVersionText(int version);

} // namespace warpbench::gpu
