#pragma once

#include "core/remote/agent/launcher.h"

namespace warpbench::remote {

/// `options` with all of a node's GPUs, if the job needs them and the user has named no number. `nodes` are
/// those that the job may get.
SlurmOptions withGpusFor(const Needs& needs, SlurmOptions options, const QList<Node>& nodes);

/// The options for sbatch that ask for CPUs and memory. They ask for no more than a node has, and for neither
/// if the user does.
QStringList resourceArguments(const Needs& needs, const SlurmOptions& options, QList<Node> nodes);

} // namespace warpbench::remote
