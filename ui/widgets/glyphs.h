#pragma once

#include <QRectF>

class QColor;
class QPainter;
class QString;

namespace warpbench::ui {

constexpr int glyphSize = 16;

/// Paints an icon as a JobKind has it. It is made of lines, so it is sharp at any scale and takes any colour.
void paintGlyph(QPainter& painter, const QString& lines, QPointF corner, const QColor& colour);

} // namespace warpbench::ui
