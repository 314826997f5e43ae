#include "core/doctor/probe/probes.h"

namespace warpbench::doctor {

void probeSystem(const HostEnvironment& hostEnvironment, Snapshot& snapshot)
{
    snapshot.facts.add("machine", {});
    probeHost(hostEnvironment, snapshot);
    for (const char* name : {"PATH", "LD_LIBRARY_PATH", "LD_PRELOAD", "CUDA_HOME", "CUDA_PATH",
                             "CUDA_VISIBLE_DEVICES", "WINEPREFIX", "WINEPATH"}) {
        if (hostEnvironment.variables.contains(name))
            snapshot.variables[name] = hostEnvironment.variable(name);
    }
    if (snapshot.variables.contains("CUDA_VISIBLE_DEVICES"))
        snapshot.facts.add(
            "devices-variable",
            QString("CUDA_VISIBLE_DEVICES is '%1'.").arg(hostEnvironment.variable("CUDA_VISIBLE_DEVICES")));
}

} // namespace warpbench::doctor
