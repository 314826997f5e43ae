#pragma once

// The GPUs that the fake driver and the fake NVML share.
//
//   FAKE_CUDA_DEVICES  compute capabilities, such as "61,90" (the default is one 9.0), or the names
//                      of profiles in tests/data/gpu-profiles.json. "h100*8" is eight of one.
//   FAKE_GPU_CHANGES   facts to add or replace, such as "5.speed=0.8,*.xid=79": a GPU's index or *,
//                      a key and a value
//
// A profile's facts come from NVIDIA's datasheets and from listings that users have published, such as those
// of its "sources". With "partly_assumed", some are taken from a like card. A "loaded_clock_mhz" is the
// model's base clock, or one that was measured. The other keys, which only changes set, are faults:
//
//   speed, memory_speed, peer_speed   a share of the sound one
//   hang, fail, skip                  a kernel that never ends, gives status 719 or does nothing
//   watchdog_ms                       a kernel that would take longer gives status 702
//   crowded                           other programs hold most of its memory
//   corrupts_reads                    a kernel reads wrong data from a peer
//   corrected_errors                  how many more ECC has corrected with each reading
//   old_errors, remapped_rows         uncorrected ones from before the test
//   corrupts_copies                   to or from its peers
//   width                             the lanes that its link has trained to
//   idle_link                         its link has slowed to generation 1, as it does when idle
//   nvlinks_down, nvlink_errors       how many; how many in a millisecond
//   retired_pages, retirement_pending, xid, utilisation, celsius, throttle
//   lost, unreachable                 NVML says so when it reads it; when it looks for it

#include <QJsonObject>

namespace warpbench::fake {

struct FakeGpu {
    int index = 0;
    QJsonObject facts;

    /// Otherwise it has only a capability, does all its work, and takes the time that the CPU does.
    bool hasProfile() const { return facts.contains("name"); }

    QString name() const { return facts["name"].toString(QString("Fake %1").arg(index)); }
    QString pciAddress() const
    {
        return QString::asprintf("0000:%02X:00.0", hasProfile() ? 0x18 + 0x1c * index : index);
    }
    bool flag(const char* key) const { return facts[key].toVariant().toBool(); }
    double number(const char* key, double fallback = 0) const { return facts[key].toDouble(fallback); }
    int whole(const char* key, int fallback = 0) const { return facts[key].toInt(fallback); }

    int linkWidth() const { return whole("width", facts["pcie"][3].toInt()); }
    int nvLinksUp() const;
};

/// Those that CUDA sees, or with `extra` also that many more.
QList<FakeGpu> fakeGpus(int extra = 0);

} // namespace warpbench::fake
