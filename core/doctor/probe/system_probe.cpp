#include "core/doctor/probe/probes.h"

namespace warpbench::doctor {

void probeSystem(const Surroundings& surroundings, Snapshot& snapshot)
{
    snapshot.facts.add("machine", {});
    probeHost(surroundings, snapshot);
    for (const char* name : {"PATH", "LD_LIBRARY_PATH", "LD_PRELOAD", "CUDA_HOME", "CUDA_PATH",
                             "CUDA_VISIBLE_DEVICES", "WINEPREFIX", "WINEPATH"}) {
        if (surroundings.variables.contains(name))
            snapshot.variables[name] = surroundings.variable(name);
    }
    if (snapshot.variables.contains("CUDA_VISIBLE_DEVICES"))
        snapshot.facts.add(
            "devices-variable",
            QString("CUDA_VISIBLE_DEVICES is '%1'.").arg(surroundings.variable("CUDA_VISIBLE_DEVICES")));
}

} // namespace warpbench::doctor
