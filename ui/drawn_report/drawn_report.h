#pragma once

#include "core/kinds/report_order.h"

namespace warpbench::ui {

/// The bytes of a report that has plots, as HTML or PDF. It takes the application's palette, which should be
/// light.
QByteArray drawReport(const ReportOrder& order);

} // namespace warpbench::ui
