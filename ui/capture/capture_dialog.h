#pragma once

#include "core/capture/settings.h"
#include "core/job/run.h"
#include "ui/widgets/forward.h"

namespace warpbench::ui {

/// Shows what would be run and saved, and calls back with the job if the user agrees.
void askToCapture(QWidget* parent, const capture::Settings& settings,
                  const std::function<void(const Request&)>& agreed);

} // namespace warpbench::ui
