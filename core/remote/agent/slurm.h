#pragma once

#include "core/remote/agent/launcher.h"

namespace warpbench::remote {

/// Workers as batch jobs. They all have one name, made of `jobId`, by which any later agent finds them.
std::unique_ptr<Launcher> makeSlurmLauncher(const QString& jobId, const SlurmOptions& options, bool usesGpu);

/// Those that `options` list. "all" leaves out those without a GPU, if one is to be asked for.
QList<Node> listNodes(const SlurmOptions& options, bool usesGpu);

} // namespace warpbench::remote
