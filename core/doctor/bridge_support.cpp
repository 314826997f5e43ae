#include "core/doctor/bridge_support.h"

#include "core/doctor/probe/probes.h"
#include "core/doctor/rules/diagnose.h"
#include "core/doctor/rules/inference.h"
#include "core/wine/bridge.h"

namespace warpbench::doctor {

BridgeSupport bridgeSupport(const QString& programPath, const QProcessEnvironment& environment)
{
    HostEnvironment here = HostEnvironment::current();
    here.variables = environment;
    Snapshot snapshot;
    probeSystem(here, snapshot);
    probeInstallations(here, snapshot);
    if (programPath.isEmpty())
        probeWine(here, snapshot);
    else
        probeProgram(programPath, here, snapshot);
    snapshot.facts.add("bridge-installed", {});

    BridgeSupport support{diagnose(snapshot), {}};
    support.findings.removeIf([](const Finding& finding) {
        return !finding.cause.startsWith("wine-") || finding.cause.startsWith("wine-nvcuda-");
    });
    for (const QString& dll : wine::bridgeDlls()) {
        const QString version = wine::runtimeVersionOf(dll);
        if (const QString path = linuxRuntimeFor(version, snapshot); !path.isEmpty())
            support.runtimes[version] = path;
    }
    return support;
}

} // namespace warpbench::doctor
