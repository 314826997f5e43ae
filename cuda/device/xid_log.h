#pragma once

#include "core/device/device.h"
#include "core/device/xid.h"

struct nvmlEventSet_st;

namespace warpbench::gpu {

/// Collects the Xid errors of one GPU from now on. NVML offers them only on Linux.
class XidLog {
public:
    explicit XidLog(const device::Device& device);
    ~XidLog();
    Q_DISABLE_COPY_MOVE(XidLog)

    /// Those since the last call, each number once.
    QList<device::Xid> take();

private:
    nvmlEventSet_st* m_events = nullptr;
    QList<int> m_seen;
};

} // namespace warpbench::gpu
