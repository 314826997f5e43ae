#include "ui/widgets/theme.h"

#include <QFontInfo>
#include <QPainter>

namespace warpbench::ui {
namespace {

QPalette makePalette(const QColor& window, const QColor& base, const QColor& button, const QColor& text,
                     const QColor& highlight)
{
    QPalette palette(button, window);
    for (const QPalette::ColorRole role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, blend(text, window, 0.6));
    }
    palette.setColor(QPalette::Disabled, QPalette::Button, window);
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::AlternateBase, blend(base, text, 0.03));
    palette.setColor(QPalette::ToolTipBase, base);
    palette.setColor(QPalette::PlaceholderText, blend(text, base, 0.45));
    palette.setColor(QPalette::Highlight, highlight);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, Colours(palette).primary);
    return palette;
}

} // namespace

Colours::Colours(const QPalette& palette)
    : isDark(palette.color(QPalette::Window).lightness() < 128),
      surface(palette.color(QPalette::Active, QPalette::Base)),
      text(palette.color(QPalette::Active, QPalette::Text)),
      mutedText(blend(text, surface, 0.36)),
      border(blend(surface, text, 0.17)),
      grid(blend(surface, text, 0.11)),
      primary(isDark ? 0x5ab4f0 : 0x0a6ebd),
      secondary(isDark ? 0xf7a258 : 0xdd5f0a),
      warning(isDark ? 0xe8bc4a : 0xb97d00),
      error(isDark ? 0xf47c74 : 0xc62f28),
      success(isDark ? 0x4cc9a0 : 0x0b8560)
{
}

QPalette lightPalette()
{
    return makePalette(0xf3f4f6, 0xffffff, 0xf7f8fa, 0x1b1f26, 0x0a6ebd);
}

QPalette darkPalette()
{
    return makePalette(0x282b31, 0x1c1e23, 0x383c44, 0xe5e8ed, 0x2673b8);
}

QColor blend(const QColor& from, const QColor& to, double share)
{
    const auto mix = [share](int a, int b) { return qRound(std::lerp(a, b, share)); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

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

QFont scaledFont(QFont font, double scale, QFont::Weight weight)
{
    font.setPointSizeF(QFontInfo(font).pointSizeF() * scale);
    font.setWeight(weight);
    return font;
}

} // namespace warpbench::ui
