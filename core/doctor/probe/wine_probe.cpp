#include "core/doctor/probe/probes.h"
#include "core/wine/bridge.h"
#include "core/wine/contract.h"
#include "core/wine/launch.h"

#include <QFileInfo>

namespace warpbench::doctor {

void probeWine(const HostEnvironment& hostEnvironment, Snapshot& snapshot)
{
    Facts& facts = snapshot.facts;
    const wine::Prefix prefix(wine::prefixPathIn(hostEnvironment.variables));
    facts.add("wine-prefix", {}, prefix.path());
    if (wine::findWine(hostEnvironment.variables).isEmpty())
        facts.add("no-wine", "There is no wine on PATH.");
    if (!wine::bridgeDlls().isEmpty())
        facts.add("prefix-for-bridge", {}, prefix.path());
    if (prefix.state() != wine::Prefix::State::Absent)
        facts.add("bridge-installed", QString("%1 has the bridge.").arg(prefix.path()));
    for (const QString& dll : wine::bridgeDlls()) {
        const QString version = wine::runtimeVersionOf(dll);
        const QString path = hostEnvironment.variables.value(WARPBENCH_RUNTIME_VARIABLE + version);
        const QFileInfo file(path);
        if (!version.isEmpty() && !path.isEmpty())
            facts.add("chosen-runtime-" + version,
                      QString("%1 is set to %2.").arg(WARPBENCH_RUNTIME_VARIABLE + version, path),
                      file.isFile() ? file.absoluteFilePath() : QString());
    }
}

} // namespace warpbench::doctor
