#pragma once

// How a GPU is joined to the host and to other GPUs.

#include "core/base/json_fields.h"
#include "core/device/device.h"

namespace warpbench::device {

/// What a PCIe link carries each way after line coding, in GB/s.
std::optional<double> linkBandwidthGbs(std::optional<double> generation, std::optional<double> lanes);

struct NvLink {
    static constexpr const char* toSwitch = "switch";

    int number = 0;
    bool isUp = false;
    QString remote;               ///< A PCI address, or toSwitch. Empty if it is not known.
    std::optional<double> errors; ///< Since the GPU was last reset.

    static void fields(auto& self, auto&& field)
    {
        field("link", self.number);
        field("up", self.isUp);
        field("remote", ifAny(self.remote));
        field("errors", ifAny(self.errors));
    }
};

QList<NvLink> nvLinksOf(const Device& device);

/// Those that are up, and lead to `remote` if one is given.
int countNvLinks(const Device& device, const QString& remote = {});

/// Over PCIe, whatever else joins them. See PeerLink for the names.
QString pciePathOf(const Device& from, const Device& to);

/// The way from one GPU to another.
struct PeerLink {
    /// As nvidia-smi's topology names it: NV and the number of NVLinks, or for PCIe, from near to far, PIX,
    /// PXB, PHB, NODE or SYS. It is PCIe if the way is not known, and host without peer access.
    QString path;
    std::optional<double> peakGbs; ///< One way.

    static PeerLink between(const Device& from, const Device& to);

    bool isNvLink() const { return path.startsWith("NV"); }

    /// Otherwise a CPU is on the way, and sound ones differ several times in how fast they forward.
    bool hasKnownSpeed() const { return isNvLink() || path == "PIX" || path == "PXB"; }

    bool operator==(const PeerLink&) const = default;

    static void fields(auto& self, auto&& field)
    {
        field("path", self.path);
        field("peak_gbs", self.peakGbs);
    }
};

} // namespace warpbench::device
