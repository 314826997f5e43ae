#include "cuda/driver/kernel_set.h"

#include "core/base/error.h"

#include <algorithm>
#include <array>

namespace warpbench::gpu {

std::span<const KernelSet> embeddedKernelSets()
{
    static constexpr auto sets = std::to_array<KernelSet>({WARPBENCH_KERNEL_SETS});
    const QString wanted = qEnvironmentVariable("WARPBENCH_KERNELS");
    if (wanted.isEmpty())
        return sets;
    const auto set = std::ranges::find(sets, wanted.toInt(), &KernelSet::cuda);
    if (set == sets.end())
        throw Error(ErrorCode::NoGpu,
                    QString("WARPBENCH_KERNELS is %1, and this build has no kernels of that CUDA version.")
                        .arg(wanted));
    return {set, 1};
}

KernelSet chooseKernels(std::span<const KernelSet> sets, int driverVersion, int capability,
                        const QString& gpuName)
{
    const auto suitsDriver = [&](const KernelSet& set) { return driverVersion >= set.cuda * 1000; };
    const auto chosen = std::ranges::find_if(
        sets, [&](const KernelSet& set) { return suitsDriver(set) && capability >= set.oldestCapability; });
    if (chosen != sets.end())
        return *chosen;

    // The oldest toolkit's set asks least of both.
    const KernelSet& oldest = sets.back();
    if (!suitsDriver(oldest))
        throw Error(ErrorCode::NoGpu,
                    QString("The NVIDIA driver supports CUDA %1, and Warpbench's kernels need %2.")
                        .arg(cudaVersionText(driverVersion), cudaVersionText(oldest.cuda * 1000)),
                    "Update the NVIDIA driver.");
    throw Error(ErrorCode::NoGpu, QString("%1 has compute capability %2, and Warpbench's kernels need %3.")
                                      .arg(gpuName, QString::number(capability / 10.0, 'f', 1),
                                           QString::number(oldest.oldestCapability / 10.0, 'f', 1)));
}

QString cudaVersionText(int version)
{
    return QString("%1.%2").arg(version / 1000).arg(version % 1000 / 10);
}

} // namespace warpbench::gpu
