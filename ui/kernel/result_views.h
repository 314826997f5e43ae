#pragma once

#include "core/kernel/lab.h"
#include "core/kernel/settings.h"
#include "core/report/description.h"
#include "ui/widgets/forward.h"

#include <functional>

namespace warpbench::ui {

/// For the side of the editor: a build's verdict, each kernel's resources, and the messages, whose lines
/// `goTo` takes.
QWidget* makeBuildSummary(const kernel::Lab& lab, const std::function<void(const kernel::Diagnostic&)>& goTo);

/// For there too: a run's verdict and figures, with `more` under them.
QWidget* makeRunSummary(const Run& run, QWidget* more);

/// The whole of a run, with its source.
QWidget* makeKernelRunView(Description description, const kernel::Tuning& tuning,
                           const kernel::Settings& settings, const QList<QWidget*>& controls);

} // namespace warpbench::ui
