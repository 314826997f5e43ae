#include "cuda/device/xid_log.h"

#include "cuda/device/nvml.h"

namespace warpbench::gpu {

XidLog::XidLog(const device::Device& device)
{
    nvmlDevice_t handle = nvmlDeviceAt(device.text("pci_address"));
    // A MIG instance would get the events of the card's other users.
    if (handle && !device.flag("mig_mode") && succeeds(nvml().nvmlEventSetCreate, &m_events))
        succeeds(nvml().nvmlDeviceRegisterEvents, handle, nvmlEventTypeXidCriticalError, m_events);
}

XidLog::~XidLog()
{
    if (m_events)
        succeeds(nvml().nvmlEventSetFree, m_events);
}

QList<device::Xid> XidLog::take()
{
    constexpr int mostEvents = 1000; // A GPU in trouble logs them without end.
    QList<device::Xid> fresh;
    nvmlEventData_t event{};
    for (int count = 0;
         m_events && count < mostEvents && succeeds(nvml().nvmlEventSetWait_v2, m_events, &event, 0U);
         ++count) {
        if (const auto number = static_cast<int>(event.eventData); !m_seen.contains(number)) {
            m_seen << number;
            fresh << device::Xid{number};
        }
    }
    return fresh;
}

} // namespace warpbench::gpu
