#pragma once

#include "core/report/description.h"
#include "ui/widgets/forward.h"

namespace warpbench::ui {

/// Shows a run or a comparison by its description alone: the verdict and figures, then a tab for each topic.
QWidget* makeRunView(const Description& description, const QList<QWidget*>& controls);

} // namespace warpbench::ui
