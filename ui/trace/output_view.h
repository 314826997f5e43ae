#pragma once

#include "ui/widgets/forward.h"

#include <QString>

namespace warpbench::ui {

/// For what a program has printed.
QPlainTextEdit* makeOutputView();

/// Without colour codes, and with only the last state of a line that was rewritten, as by a progress bar.
QString asOnScreen(QString printed);

} // namespace warpbench::ui
