#pragma once

// The dialogs about runs. Each returns at once, and calls back if it is accepted.

#include "core/kinds/report_order.h"
#include "ui/widgets/forward.h"

namespace warpbench::ui {

void askForNameAndNote(QWidget* parent, const Run& run,
                       const std::function<void(const QString& name, const QString& note)>& chosen);

/// Completes an order that has its runs: its format, whether it is anonymous, and then its file.
void askForReport(QWidget* parent, const ReportOrder& order, const QString& subject,
                  const std::function<void(const ReportOrder&)>& chosen);

} // namespace warpbench::ui
