#include "core/doctor/probe/adapters_windows.h"

#include <QScopeGuard>
#include <QSettings>

#include <windows.h>

#include <cfgmgr32.h>
#include <setupapi.h>

#include <array>

namespace warpbench::doctor {
namespace {

class Device {
public:
    Device(HDEVINFO list, SP_DEVINFO_DATA entry) : m_list(list), m_entry(entry) {}

    QStringList texts(DWORD property)
    {
        const auto letters = read<std::array<wchar_t, 4096>>(property);
        return QString::fromWCharArray(letters.data(), std::ssize(letters))
            .split(QChar(), Qt::SkipEmptyParts);
    }

    template <typename Value>
    Value read(DWORD property)
    {
        Value value{};
        SetupDiGetDeviceRegistryPropertyW(m_list, &m_entry, property, nullptr,
                                          reinterpret_cast<BYTE*>(&value), sizeof(value), nullptr);
        return value;
    }

    unsigned problemCode() const
    {
        ULONG status = 0;
        ULONG problem = 0;
        const bool isKnown = CM_Get_DevNode_Status(&status, &problem, m_entry.DevInst, 0) == CR_SUCCESS;
        return isKnown && (status & DN_HAS_PROBLEM) != 0 ? problem : 0;
    }

private:
    HDEVINFO m_list;
    SP_DEVINFO_DATA m_entry;
};

Adapter describe(Device& device)
{
    // A PCI device's address has its number in the high word, and its function in the low.
    const auto slot = device.read<DWORD>(SPDRP_ADDRESS);
    const QSettings driver(R"(HKEY_LOCAL_MACHINE\SYSTEM\CurrentControlSet\Control\Class\)" +
                               device.texts(SPDRP_DRIVER).value(0, "none"),
                           QSettings::NativeFormat);
    return {device.texts(SPDRP_DEVICEDESC).value(0, "display adapter"),
            device.texts(SPDRP_HARDWAREID).value(0),
            QString::asprintf("0000:%02x:%02x.%x", static_cast<unsigned>(device.read<DWORD>(SPDRP_BUSNUMBER)),
                              unsigned{HIWORD(slot)}, unsigned{LOWORD(slot)}),
            device.texts(SPDRP_SERVICE).value(0),
            driver.value("ProviderName").toString(),
            driver.value("DriverVersion").toString(),
            device.problemCode()};
}

} // namespace

/// By their PCI class, since a card without a driver is not among Windows' display adapters.
QList<Adapter> displayAdapters()
{
    HDEVINFO list = SetupDiGetClassDevsW(nullptr, L"PCI", nullptr, DIGCF_ALLCLASSES | DIGCF_PRESENT);
    if (list == INVALID_HANDLE_VALUE)
        return {};
    const QScopeGuard release([list] { SetupDiDestroyDeviceInfoList(list); });
    QList<Adapter> adapters;
    SP_DEVINFO_DATA entry{};
    entry.cbSize = sizeof(entry);
    for (DWORD index = 0; SetupDiEnumDeviceInfo(list, index, &entry) != 0; ++index) {
        Device device(list, entry);
        if ((device.texts(SPDRP_HARDWAREID) + device.texts(SPDRP_COMPATIBLEIDS)).join(' ').contains("CC_03"))
            adapters << describe(device);
    }
    return adapters;
}

} // namespace warpbench::doctor
