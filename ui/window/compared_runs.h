#pragma once

#include <QList>

namespace warpbench::ui {

/// The ids of the runs that are compared.
struct ComparedRuns {
    QList<qint64> earlier;
    QList<qint64> later;
};

} // namespace warpbench::ui
