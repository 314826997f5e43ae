#include "core/device/links.h"

#include <array>

namespace warpbench::device {

std::optional<double> linkBandwidthGbs(std::optional<double> generation, std::optional<double> lanes)
{
    constexpr std::array laneGbits{2.5 * 8 / 10,     5.0 * 8 / 10,     8.0 * 128 / 130,
                                   16.0 * 128 / 130, 32.0 * 128 / 130, 64.0 * 242 / 256};
    if (!generation || !lanes || *generation < 1 || *generation > laneGbits.size() || *lanes < 1)
        return std::nullopt;
    return laneGbits.at(static_cast<std::size_t>(*generation) - 1) * *lanes / 8;
}

QList<NvLink> nvLinksOf(const Device& device)
{
    return decode<QList<NvLink>>(device.properties["nvlinks"]);
}

int countNvLinks(const Device& device, const QString& remote)
{
    return static_cast<int>(std::ranges::count_if(nvLinksOf(device), [&](const NvLink& link) {
        return link.isUp && (remote.isEmpty() || link.remote.compare(remote, Qt::CaseInsensitive) == 0);
    }));
}

QString pciePathOf(const Device& from, const Device& to)
{
    for (const QJsonValue path : from.properties["pcie_paths"].toArray()) {
        if (path["gpu"] == to.index())
            return path["path"].toString();
    }
    return "PCIe";
}

PeerLink PeerLink::between(const Device& from, const Device& to)
{
    if (!from.properties["peer_access"].toArray().contains(to.index()))
        return {"host", std::nullopt};

    const QString address = to.text("pci_address");
    const int direct = address.isEmpty() ? 0 : countNvLinks(from, address);
    const int switched = std::min(countNvLinks(from, NvLink::toSwitch), countNvLinks(to, NvLink::toSwitch));
    if (const int links = direct + switched; links > 0) {
        const std::optional<double> eachGbs = from.number("nvlink_gbs");
        return {QString("NV%1").arg(links), eachGbs ? std::optional(links * *eachGbs) : std::nullopt};
    }

    return {pciePathOf(from, to), std::min(from.number("peak_link_gbs"), to.number("peak_link_gbs"))};
}

} // namespace warpbench::device
