#pragma once

#include <QFont>
#include <QMargins>
#include <QPalette>

class QPainter;

namespace warpbench::ui {

/// Space between things, in device-independent pixels.
namespace spacing {
constexpr int tight = 4;
constexpr int normal = 10;
constexpr int wide = 18;
constexpr QMargins insideTab{wide, normal, wide, normal};
} // namespace spacing

/// The colours that a palette does not name, chosen to suit it.
struct Colours {
    explicit Colours(const QPalette& palette);

    bool isDark;
    QColor surface; ///< Behind cards and plots.
    QColor text;
    QColor mutedText;
    QColor border;
    QColor grid;
    QColor primary; ///< Blue and orange, which stay apart for colour-blind people.
    QColor secondary;
    QColor warning;
    QColor error;
    QColor success;
};

QPalette lightPalette();
QPalette darkPalette();

/// `share` of the way from one colour to the other.
QColor blend(const QColor& from, const QColor& to, double share);

constexpr int glyphSize = 16;

/// Paints an icon as a JobKind has it. It is made of lines, so it is sharp at any scale and takes any colour.
void paintGlyph(QPainter& painter, const QString& lines, QPointF corner, const QColor& colour);

QFont scaledFont(QFont font, double scale, QFont::Weight weight = QFont::Normal);

} // namespace warpbench::ui
