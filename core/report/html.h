#pragma once

#include "core/report/document.h"

#include <functional>

namespace warpbench {

/// A plot as it was drawn. Without bytes, there was nothing to draw.
struct PlotImage {
    QByteArray png;
    QString description; ///< For those who cannot see it.
};

/// One file that needs nothing else and runs nothing. `draw` is told how many plots share the row.
QString toHtml(const Document& document,
               const std::function<PlotImage(const Document::Plot&, int inRow)>& draw);

} // namespace warpbench
