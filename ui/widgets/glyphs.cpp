#include "ui/widgets/glyphs.h"

#include <QHash>
#include <QPainter>

namespace warpbench::ui {
namespace {

using Stroke = QList<QPoint>;

QList<Stroke> strokesOf(const QString& jobKind)
{
    // clang-format off
    static const QHash<QString, QList<Stroke>> glyphs{
        {"align", {{{1, 1}, {1, 14}, {14, 14}}, {{4, 11}, {6, 9}}, {{7, 5}, {10, 8}}, {{11, 4}, {14, 1}}}},
        {"devices", {{{3, 3}, {12, 3}, {12, 12}, {3, 12}, {3, 3}}, {{6, 0}, {6, 3}}, {{9, 0}, {9, 3}},
                     {{6, 12}, {6, 15}}, {{9, 12}, {9, 15}}, {{0, 6}, {3, 6}}, {{0, 9}, {3, 9}},
                     {{12, 6}, {15, 6}}, {{12, 9}, {15, 9}}}},
        {"bench", {{{1, 14}, {1, 9}, {5, 9}}, {{5, 14}, {5, 5}, {9, 5}}, {{9, 14}, {9, 1}, {13, 1}, {13, 14}, {1, 14}}}},
        {"health", {{{0, 8}, {4, 8}, {6, 2}, {9, 14}, {11, 8}, {15, 8}}}},
        {"trace", {{{1, 3}, {7, 3}}, {{10, 3}, {14, 3}}, {{4, 8}, {12, 8}}, {{1, 13}, {3, 13}}, {{6, 13}, {14, 13}}}},
        {"doctor", {{{5, 1}, {10, 1}, {10, 5}, {14, 5}, {14, 10}, {10, 10}, {10, 14}, {5, 14}, {5, 10}, {1, 10},
                     {1, 5}, {5, 5}, {5, 1}}}},
        {"damaged", {{{7, 1}, {14, 14}, {0, 14}, {7, 1}}, {{7, 6}, {7, 9}}, {{7, 11}, {7, 12}}}},
        {"nodes", {{{1, 2}, {14, 2}, {14, 6}, {1, 6}, {1, 2}}, {{1, 9}, {14, 9}, {14, 13}, {1, 13}, {1, 9}}}}};
    // clang-format on
    return glyphs.value(jobKind);
}

} // namespace

void paintGlyph(QPainter& painter, const QString& jobKind, QPointF corner, const QColor& colour)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(corner + QPointF(0.5, 0.5));
    painter.setPen(QPen(colour, 1.3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    for (const Stroke& stroke : strokesOf(jobKind))
        painter.drawPolyline(stroke);
    painter.restore();
}

} // namespace warpbench::ui
