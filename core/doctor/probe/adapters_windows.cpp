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
        std::array<wchar_t, 4096> letters{};
        read(property, letters);
        return QString::fromWCharArray(letters.data(), std::ssize(letters))
            .split(QChar(), Qt::SkipEmptyParts);
    }

    /// Empty if Windows does not say. A slot has the device's number in its high word, and the function in
    /// its low.
    QString address()
    {
        unsigned bus = 0;
        unsigned slot = 0;
        if (!read(SPDRP_BUSNUMBER, bus) || !read(SPDRP_ADDRESS, slot))
            return {};
        return QString::asprintf("0000:%02x:%02x.%x", bus, slot >> 16, slot & 0xffff);
    }

    unsigned problemCode() const
    {
        ULONG status = 0;
        ULONG problem = 0;
        const bool isKnown = CM_Get_DevNode_Status(&status, &problem, m_entry.DevInst, 0) == CR_SUCCESS;
        return isKnown && (status & DN_HAS_PROBLEM) != 0 ? problem : 0;
    }

private:
    template <typename Value>
    bool read(DWORD property, Value& value)
    {
        return SetupDiGetDeviceRegistryPropertyW(m_list, &m_entry, property, nullptr,
                                                 reinterpret_cast<BYTE*>(&value), sizeof(value),
                                                 nullptr) != 0;
    }

    HDEVINFO m_list;
    SP_DEVINFO_DATA m_entry;
};

Adapter describe(Device& device)
{
    const QSettings driver(R"(HKEY_LOCAL_MACHINE\SYSTEM\CurrentControlSet\Control\Class\)" +
                               device.texts(SPDRP_DRIVER).value(0, "none"),
                           QSettings::NativeFormat);
    return {device.texts(SPDRP_DEVICEDESC).value(0, "display adapter"),
            device.texts(SPDRP_HARDWAREID).value(0),
            device.address(),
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
