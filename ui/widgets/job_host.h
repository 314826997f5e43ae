#pragma once

#include <QString>

namespace warpbench::ui {

/// Where the window's jobs run.
struct JobHost {
    QString target; ///< As --on takes it. Empty for this computer.
    QString name;
    bool usesSlurm = false;

    bool isRemote() const { return !target.isEmpty(); }
};

} // namespace warpbench::ui
