#include "ui/widgets/card_button.h"

#include "ui/widgets/theme.h"

#include <QPainter>

namespace warpbench::ui {
namespace {

constexpr int padding = 12;

QFont titleFontOf(const QWidget& card)
{
    return scaledFont(card.font(), 1, QFont::Bold);
}

} // namespace

QSize sizeOfCard(const QAbstractButton& button)
{
    return {QFontMetrics(titleFontOf(button)).horizontalAdvance(button.text()) + 2 * padding,
            3 * button.fontMetrics().lineSpacing() + 2 * padding};
}

void paintCard(QAbstractButton& button, const QString& icon)
{
    const Colours colours(button.palette());
    QPainter painter(&button);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(button.isChecked() || button.hasFocus()
                       ? QPen(colours.primary, button.hasFocus() ? 2.5 : 1.5)
                       : QPen(button.underMouse() ? colours.mutedText : colours.border));
    painter.setBrush(button.isChecked() || button.isDown() ? blend(colours.surface, colours.primary, 0.08)
                                                           : colours.surface);
    painter.drawRoundedRect(QRectF(button.rect()).adjusted(1.5, 1.5, -1.5, -1.5), 6, 6);

    QRect inside = button.rect().adjusted(padding, padding - 2, -padding, 0);
    if (!icon.isEmpty()) {
        paintGlyph(painter, icon, inside.topLeft() + QPoint(2, 2), colours.primary);
        inside.setLeft(inside.left() + glyphSize + padding);
    }
    painter.setPen(colours.mutedText);
    painter.drawText(inside.adjusted(0, button.fontMetrics().lineSpacing() + 2, 0, 0), Qt::TextWordWrap,
                     button.accessibleDescription());
    painter.setPen(colours.text);
    painter.setFont(titleFontOf(button));
    painter.drawText(inside, Qt::TextSingleLine, button.text());
}

} // namespace warpbench::ui
