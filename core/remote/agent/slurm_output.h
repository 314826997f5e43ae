#pragma once

#include "core/remote/agent/launcher.h"

#include <QHash>
#include <QMap>

namespace warpbench::remote {

constexpr const char* queueFormat = "--format=%i|%T|%N|%r";
constexpr const char* nodeFormat = "--format=%N|%T|%P|%G|%c|%m";

/// From squeue's lines in queueFormat, by job number.
QHash<QString, WorkerState> readQueue(const QStringList& lines);

struct NodeTable {
    QMap<QString, Node> known;
    QStringList suitedNames; ///< In Slurm's order.
};

/// From sinfo's lines in nodeFormat, which name a node once for each of its partitions.
NodeTable readNodes(const QStringList& lines, bool needsGpu);

} // namespace warpbench::remote
