#pragma once

#include "cuda/driver/driver.h"
#include "cuda/driver/kernel_set.h"

namespace warpbench::gpu {

/// The newest CUDA that the driver supports, such as 13.0.
QString driverCudaVersion();

bool isDriverNewerThanBuild();

/// A GPU as the driver lists it. Asking about it opens no context.
class Card {
public:
    /// Starts the driver. Throws rather than return 0.
    static int count();

    /// Throws an Error of code NoGpu if there is none with that index.
    static void requireIndex(int index);

    /// That of this thread's context.
    static Card current();

    /// Empty if the driver does not say.
    static QString pciAddressOf(int index);

    explicit Card(int index);

    int index() const { return m_index; }
    CUdevice handle() const { return m_handle; }
    QString name() const;
    QString computeCapability() const;
    QString architecture() const { return "sm_" + computeCapability().remove('.'); }
    int attribute(CUdevice_attribute which) const;

    /// Whether it can read and write another GPU's memory directly.
    bool canAccess(int otherIndex) const;

    /// Those to run on it. Throws an Error of code NoGpu if it or the driver is too old for all.
    KernelSet kernels() const;

private:
    int m_index;
    CUdevice m_handle = 0;
};

} // namespace warpbench::gpu
