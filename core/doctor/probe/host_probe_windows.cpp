#include "core/base/process.h"
#include "core/doctor/log/log_reader.h"
#include "core/doctor/probe/adapters_windows.h"
#include "core/doctor/probe/probes.h"

#include <QDir>
#include <QRegularExpression>
#include <QSettings>
#include <QStandardPaths>

namespace warpbench::doctor {
namespace {

void addNvidiaAdapter(const Adapter& adapter, const QRegularExpressionMatch& id, Snapshot& snapshot)
{
    Facts& facts = snapshot.facts;
    const QString chip = "10de:" + id.captured(2).toLower();
    const bool hasDriver = adapter.driverMaker.contains("NVIDIA", Qt::CaseInsensitive);
    const GpuInfo gpu{hasDriver ? adapter.name : "NVIDIA GPU " + chip,
                      readLog(chip.toLatin1()).text("capability"), adapter.address,
                      hasDriver ? adapter.service : QString()};
    snapshot.gpus << gpu;
    facts.add("nvidia-on-bus", gpu.name + " is on the PCI bus.");
    facts.add("hardware-id", QString("Its hardware id is %1.").arg(adapter.hardwareId), id.captured(1));
    if (!hasDriver)
        return;
    facts.add("windows-driver", QString("Windows gives %1 driver %2.").arg(gpu.name, adapter.driverVersion),
              adapter.driverVersion);
    if (adapter.problemCode != 0)
        facts.add("device-problem",
                  QString("Device Manager shows Code %1 for %2.").arg(adapter.problemCode).arg(gpu.name),
                  QString::number(adapter.problemCode));
}

void probeAdapters(Snapshot& snapshot)
{
    static const QRegularExpression nvidia("(VEN_10DE&DEV_([0-9A-F]{4})(&SUBSYS_[0-9A-F]{8})?)",
                                           QRegularExpression::CaseInsensitiveOption);
    for (const Adapter& adapter : displayAdapters()) {
        if (const QRegularExpressionMatch id = nvidia.match(adapter.hardwareId); id.hasMatch())
            addNvidiaAdapter(adapter, id, snapshot);
        else
            snapshot.facts.add("other-gpu", QString("There is a %1.").arg(adapter.name), adapter.name);
    }
    if (snapshot.gpus.isEmpty())
        snapshot.facts.add("bus-empty", "No NVIDIA GPU is on the PCI bus.");
}

/// Timeout detection and recovery. Without these values, Windows resets a GPU that is busy for two seconds.
void probeWatchdog(Facts& facts)
{
    const QSettings key(R"(HKEY_LOCAL_MACHINE\SYSTEM\CurrentControlSet\Control\GraphicsDrivers)",
                        QSettings::NativeFormat);
    const QString limit =
        key.value("TdrLevel", 3).toInt() == 0 ? "off" : QString("%1 s").arg(key.value("TdrDelay", 2).toInt());
    facts.add("watchdog-limit", QString("Windows' limit (TDR) is %1.").arg(limit), limit);
}

/// vswhere comes with every Visual Studio since 2017, and knows those in unusual places.
QStringList visualStudios(const HostEnvironment& here)
{
    const QString older = here.folder("ProgramFiles(x86)") + "/Microsoft Visual Studio";
    const ProcessResult listed =
        runProcess({older + "/Installer/vswhere.exe",
                    {"-products", "*", "-sort", "-utf8", "-property", "installationPath"},
                    5},
                   {});
    QStringList folders = expandWildcards(older + "/*/*") +
                          expandWildcards(here.folder("ProgramFiles") + "/Microsoft Visual Studio/*/*");
    std::ranges::reverse(folders);
    folders =
        QDir::fromNativeSeparators(listed.output).remove('\r').split('\n', Qt::SkipEmptyParts) + folders;
    folders.removeDuplicates();
    return folders;
}

void probeVisualStudio(const HostEnvironment& here, Facts& facts)
{
    const QString onPath = QStandardPaths::findExecutable("cl", here.folders("PATH"));
    facts.add("msvc", {}, onPath);
    for (const QString& top : visualStudios(here)) {
        const QStringList compilers = expandWildcards(top + "/VC/Tools/MSVC/*/bin/Hostx64/x64/cl.exe");
        if (compilers.isEmpty())
            continue;
        facts.add("msvc", {}, compilers.back());
        facts.add("visual-studio", {},
                  QString("%1, with MSVC %2").arg(top, compilers.back().section('/', -5, -5)));
        if (expandWildcards(top + "/MSBuild/Microsoft/VC/*/BuildCustomizations/CUDA *.props").isEmpty())
            facts.add("vs-without-cuda", top + " has no CUDA build customization.");
    }
}

} // namespace

void probeHost(const HostEnvironment& hostEnvironment, Snapshot& snapshot)
{
    snapshot.facts.add("kernel", {}, QSysInfo::kernelVersion());
    snapshot.facts.add("os", "This is " + QSysInfo::prettyProductName() + '.', "windows");
    probeAdapters(snapshot);
    probeWatchdog(snapshot.facts);
    probeVisualStudio(hostEnvironment, snapshot.facts);
}

void probeDeviceNodes(const HostEnvironment& /*hostEnvironment*/, Snapshot& /*snapshot*/) {}

} // namespace warpbench::doctor
