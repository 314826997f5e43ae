#include "core/doctor/log/log_reader.h"
#include "core/doctor/probe/probes.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace warpbench::doctor {
namespace {

void probeKindOfSystem(const HostEnvironment& here, Facts& facts)
{
    const QString kernel = here.read("/proc/sys/kernel/osrelease");
    facts.add("kernel", {}, kernel);
    facts.add("os", "The kernel is " + kernel + '.',
              kernel.contains("microsoft", Qt::CaseInsensitive) ? "wsl" : "linux");
    if (kernel.endsWith("-Microsoft"))
        facts.add("wsl1", facts.evidence("os"));
    for (const char* mark : {"/.dockerenv", "/run/.containerenv", "/.singularity.d"}) {
        if (here.has(mark))
            facts.add("container", QString("This is a container: %1 exists.").arg(mark));
    }
    const QString ids =
        here.read("/etc/os-release").split('\n').filter(QRegularExpression("^ID(_LIKE)?=")).join(' ');
    for (const char* family : {"ubuntu", "debian", "fedora", "arch", "suse"}) {
        if (ids.contains(family))
            facts.add("distribution", {}, family);
    }
    facts.add("distribution", {}, "other");
}

void probeBus(const HostEnvironment& here, Snapshot& snapshot)
{
    for (const QString& device : expandWildcards(here.root + "/sys/bus/pci/devices/*")) {
        const auto read = [&](const char* name) {
            return readTextStart(device + '/' + name).trimmed().mid(2);
        };
        if (read("vendor") != "10de" || !read("class").startsWith("03"))
            continue;
        const QString id = "10de:" + read("device");
        const GpuInfo gpu{"NVIDIA GPU " + id, readLog(id.toLatin1()).text("capability"),
                          device.section('/', -1),
                          QFileInfo(device + "/driver").symLinkTarget().section('/', -1)};
        snapshot.gpus << gpu;
        snapshot.facts.add("nvidia-on-bus",
                           QString("%1 is on the PCI bus at %2.").arg(gpu.name, gpu.address));
        if (gpu.boundDriver == "nouveau" || gpu.boundDriver == "vfio-pci")
            snapshot.facts.add(gpu.boundDriver,
                               QString("%1 holds the GPU at %2.").arg(gpu.boundDriver, gpu.address));
    }
    if (snapshot.gpus.isEmpty() && snapshot.facts.text("os") != "wsl")
        snapshot.facts.add("bus-empty", "No NVIDIA GPU is on the PCI bus.");
}

void probeKernel(const HostEnvironment& here, Facts& facts)
{
    // Four bytes of attributes, then the value.
    if (here.read("/sys/firmware/efi/efivars/SecureBoot-8be4df61-93ca-11d2-aa0d-00e098032b8c").endsWith('\1'))
        facts.add("secure-boot", "Secure Boot is on.");
    const QString banner = here.read("/proc/driver/nvidia/version").section('\n', 0, 0).simplified();
    if (!banner.isEmpty()) {
        facts.add("module", banner,
                  QRegularExpression(R"( (\d{3}\.\d+(\.\d+)?)\b)").match(banner).captured(1));
        if (!banner.contains("Open Kernel"))
            facts.add("closed-module", banner);
    } else if (facts.text("os") != "wsl") {
        facts.add("module-unloaded", "NVIDIA's kernel module is not loaded.");
        const QString list = "/lib/modules/" + facts.text("kernel") + "/modules.dep";
        if (here.has(list) && !readTextStart(here.root + list, 64 << 20)
                                   .contains(QRegularExpression(R"(/nvidia(-current|-open|-tesla)*\.ko)")))
            facts.add("no-module-file", QString("Kernel %1 has no NVIDIA module.").arg(facts.text("kernel")));
    }
}

} // namespace

void probeHost(const HostEnvironment& hostEnvironment, Snapshot& snapshot)
{
    probeKindOfSystem(hostEnvironment, snapshot.facts);
    probeBus(hostEnvironment, snapshot);
    probeKernel(hostEnvironment, snapshot.facts);
}

void probeDeviceNodes(const HostEnvironment& hostEnvironment, Snapshot& snapshot)
{
    Facts& facts = snapshot.facts;
    if (!facts.contains("module"))
        return;
    if (!hostEnvironment.has("/dev/nvidiactl"))
        facts.add("no-device-nodes", "/dev/nvidiactl does not exist.");
    else if (!hostEnvironment.has("/dev/nvidia-uvm"))
        facts.add("uvm-missing", "/dev/nvidia-uvm does not exist.");
    for (const char* name : {"/dev/nvidiactl", "/dev/nvidia-uvm", "/dev/nvidia0"}) {
        if (const QFileInfo node(hostEnvironment.root + name);
            node.exists() && !(node.isReadable() && node.isWritable())) {
            facts.add("no-permission", QString("This account may not open %1.").arg(name));
            facts.add("device-group", {}, node.group() == "root" ? "" : node.group());
        }
    }
}

} // namespace warpbench::doctor
