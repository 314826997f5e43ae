#pragma once

#include "app/cli/console.h"
#include "core/project/project.h"
#include "core/project/run_choice.h"

namespace warpbench::cli {

/// For a command that takes all of a project's runs. Even --quiet does not hide that some are left out.
inline QList<Run> withoutDamaged(const QList<Run>& runs, const QString& projectPath)
{
    for (const Run& run : runs) {
        if (isDamaged(run))
            printWarning(QString("Run %1 of %2 is damaged, and is left out.")
                             .arg(QString::number(run.id), projectPath));
    }
    return intactAmong(runs);
}

} // namespace warpbench::cli
