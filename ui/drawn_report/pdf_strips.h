#pragma once

#include "core/report/anonymiser.h"
#include "core/report/document.h"
#include "ui/drawn_report/strip.h"

namespace warpbench::ui {

/// Sets each block of a report for the page.
QList<Strip> stripsOf(const Document& document, Anonymiser* anonymiser);

} // namespace warpbench::ui
