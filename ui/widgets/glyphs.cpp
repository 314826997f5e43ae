#include "ui/widgets/glyphs.h"

#include <QHash>
#include <QPainter>

namespace warpbench::ui {

void paintGlyph(QPainter& painter, const QString& lines, QPointF corner, const QColor& colour)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(corner + QPointF(0.5, 0.5));
    painter.setPen(QPen(colour, 1.3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    for (const QString& line : lines.split(';')) {
        QPolygon points;
        for (const QString& point : line.split(' ', Qt::SkipEmptyParts))
            points << QPoint(point.section(',', 0, 0).toInt(), point.section(',', 1).toInt());
        painter.drawPolyline(points);
    }
    painter.restore();
}

} // namespace warpbench::ui
