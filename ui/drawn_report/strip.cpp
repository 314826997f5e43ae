#include "ui/drawn_report/strip.h"

#include <QTextLayout>
#include <qcustomplot.h>

namespace warpbench::ui {

Cell::Cell(const QString& text, const QFont& textFont, QColor textColour, double x, double room,
           Qt::Alignment side)
    : font(textFont), colour(textColour), left(x), width(room), alignment(side)
{
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    for (const QString& paragraph : text.split('\n')) {
        QTextLayout layout(paragraph, font);
        layout.setTextOption(option);
        layout.beginLayout();
        for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
            line.setLineWidth(width + 1);
            lines << paragraph.mid(line.textStart(), line.textLength());
        }
        layout.endLayout();
    }
}

void Cell::paint(QPainter& painter, double top) const
{
    painter.setFont(font);
    painter.setPen(colour);
    for (const QString& line : lines) {
        painter.drawText(
            QRectF(left, top, width, lineHeight()),
            static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextSingleLine | Qt::TextDontClip, line);
        top += lineHeight();
    }
}

QList<Strip> rowOf(QList<Cell> cells, double padding, const Backdrop& backdrop)
{
    constexpr qsizetype maxLines = 12;
    QList<Strip> strips;
    do {
        QList<Cell> part = cells;
        double height = 0;
        for (qsizetype index = 0; index < cells.size(); ++index) {
            part[index].lines = cells[index].lines.mid(0, maxLines);
            cells[index].lines.remove(0, part[index].lines.size());
            height = std::max(height, part[index].height() + 2 * padding);
        }
        strips << Strip{0, height, [=](QPainter& painter) {
                            if (backdrop)
                                backdrop(painter, {0, 0, Strip::width, height});
                            for (const Cell& cell : part)
                                cell.paint(painter, padding);
                        }};
    } while (std::ranges::any_of(cells, [](const Cell& cell) { return !cell.lines.isEmpty(); }));
    return strips;
}

/// Unhinted, so that text measures the same on the screen, where it is broken into lines, as on paper.
QFont reportFont(int pixelSize, QFont::Weight weight)
{
    QFont font;
    font.setPixelSize(pixelSize);
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

} // namespace warpbench::ui
