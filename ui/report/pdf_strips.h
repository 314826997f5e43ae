#pragma once

#include "core/report/document.h"

#include <QFont>

#include <functional>
#include <memory>

class QCPPainter;

namespace warpbench::ui {

/// A slice of a report that lies across the page, and that no page break cuts.
struct Strip {
    /// In units that are to the report's text as pixels are to the window's.
    static constexpr int width = 720;

    double gapAbove = 0; ///< Left out at the top of a page.
    double height = 0;
    std::function<void(QCPPainter&)> paint; ///< With the origin at its top left corner.
    bool keepsWithNext = false;
    bool startsPage = false;
    std::shared_ptr<const Strip> heading = nullptr; ///< Of its table, for the top of a page.
};

QList<Strip> stripsOf(const Document& document, bool isAnonymous);

QFont reportFont(int pixelSize, QFont::Weight weight = QFont::Normal);

} // namespace warpbench::ui
