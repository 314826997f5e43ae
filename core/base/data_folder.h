#pragma once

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

} // namespace warpbench
