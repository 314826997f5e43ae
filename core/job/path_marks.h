#pragma once

#include <QString>

namespace warpbench {

// Put before a path, these say which machine has the file.
constexpr QLatin1StringView localMark("local:");
constexpr QLatin1StringView remoteMark("remote:");

/// What a run's name calls the machine that made it. Another machine's name takes its place.
constexpr const char* thisMachine = "this machine";

/// Where the path of an input leads on this computer. Empty if it is the other machine's.
QString localPathOf(const QString& path);

QString unmarked(const QString& path, QLatin1StringView mark);

/// For a job on another machine, which alone knows the home folder that ~ stands for.
inline QString withRemoteHome(const QString& path)
{
    return path.startsWith('~') ? remoteMark + path : path;
}

} // namespace warpbench
