#pragma once

// What a PDF's pages are made of.

#include "core/report/anonymiser.h"
#include "core/report/document.h"
#include "ui/widgets/forward.h"

#include <QColor>
#include <QFont>

#include <memory>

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

/// Text that has been broken into lines for its place in a strip.
struct Cell {
    Cell(const QString& text, const QFont& textFont, QColor textColour, double x, double room,
         Qt::Alignment side = Qt::AlignLeft);

    double lineHeight() const { return 1.45 * font.pixelSize(); }
    double height() const { return lineHeight() * static_cast<double>(lines.size()); }
    void paint(QPainter& painter, double top) const;

    QFont font;
    QColor colour;
    double left;
    double width;
    Qt::Alignment alignment;
    QStringList lines;
};

using Backdrop = std::function<void(QPainter&, const QRectF&)>;

/// Cells side by side. That is one strip, unless they are so long that they may have to part.
QList<Strip> rowOf(QList<Cell> cells, double padding = 0, const Backdrop& backdrop = {});

QFont reportFont(int pixelSize, QFont::Weight weight = QFont::Normal);

/// Sets each block of a report for the page.
QList<Strip> stripsOf(const Document& document, Anonymiser* anonymiser);

} // namespace warpbench::ui
