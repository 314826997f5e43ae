#pragma once

#include <QCoreApplication>
#include <QDir>
#include <QStandardPaths>

namespace warpbench {

/// Where the user's unsaved runs and the doctor's journal are kept.
inline QString dataFolder()
{
    const QString chosen = qEnvironmentVariable("WARPBENCH_DATA");
    return chosen.isEmpty()
               ? QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/warpbench"
               : chosen;
}

/// Where the libraries that Warpbench puts into other programs are installed.
inline QString libraryFolder()
{
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../lib/warpbench");
}

} // namespace warpbench
