#pragma once

#include "core/job/run.h"

namespace warpbench {

// Put before a path, these say which machine has the file.
constexpr QLatin1StringView localMark("local:");
constexpr QLatin1StringView remoteMark("remote:");

/// What a run's name calls the machine that made it. Another machine's name takes its place.
constexpr const char* thisMachine = "this machine";

/// What it takes to do a request on another machine. Each key is that of a setting with one path or a list.
struct Luggage {
    QString title;           ///< What to call it while it is away, if its command would say too little.
    QStringList dataKeys;    ///< Files to read, which are this computer's if it has them.
    QStringList programKeys; ///< Words that mean what they mean on the other machine, unless they are marked.
    QString outputKey;
    QString sharedKey;  ///< The data whose files several jobs can share out.
    QJsonObject extras; ///< Settings that only the other machine needs, and that the run does not keep.
    bool isAboutMachine = false;      ///< So it can be done on each node of a cluster.
    bool isAboutFiles = false;        ///< It only looks at its data, and gives the same anywhere.
    bool runsUntilFinished = false;   ///< JobContext::finish ends it, and keeps its run.
    bool keepsRunWhenStopped = false; ///< So does JobContext::stop.
};

/// A request whose shared files have been done by several jobs.
struct Shares {
    Request request;          ///< The whole, with the output that is to be made.
    QStringList projectPaths; ///< Each holds one job's run. There are none if no run is wanted.
    QStringList outputPaths;
};

/// Where a path of data leads on this computer. Empty if it is the other machine's.
QString localPathOf(const QString& path);

QString unmarked(const QString& path, QLatin1StringView mark);

} // namespace warpbench
