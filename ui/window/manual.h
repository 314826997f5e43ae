#pragma once

#include "ui/widgets/forward.h"

#include <QString>

namespace warpbench::ui {

/// Opens the manual beside the window, at a page of docs/ such as "align".
void showManual(QWidget* window, const QString& page, const QString& heading = {});

} // namespace warpbench::ui
