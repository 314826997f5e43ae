#include "core/base/system.h"
#include "core/doctor/probe/probes.h"
#include "core/wine/bridge.h"
#include "core/wine/contract.h"
#include "core/wine/launch.h"

#include <QFileInfo>

namespace warpbench::doctor {

void probeWine(const Surroundings& surroundings, Snapshot& snapshot)
{
    if (isWindows || std::ranges::none_of(snapshot.programs, &Program::isForWindows))
        return;
    Facts& facts = snapshot.facts;
    const wine::Prefix prefix(wine::prefixPathIn(surroundings.variables));
    facts.add("wine-prefix", {}, prefix.path());
    if (wine::findWine(surroundings.variables).isEmpty())
        facts.add("no-wine", "There is no wine on PATH.");
    if (!wine::bridgeDlls().isEmpty())
        facts.add("prefix-for-bridge", {}, prefix.path());
    if (prefix.state() != wine::Prefix::State::Absent)
        facts.add("bridge-installed", QString("%1 has the bridge.").arg(prefix.path()));
    for (const QString& dll : wine::bridgeDlls()) {
        const QString version = wine::runtimeVersionOf(dll);
        const QString path = surroundings.variables.value(WARPBENCH_RUNTIME_VARIABLE + version);
        if (QFileInfo(path).isFile())
            facts.add("chosen-runtime-" + version, {}, path);
    }
}

} // namespace warpbench::doctor
