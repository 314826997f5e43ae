#include "ui/widgets/card.h"

#include "ui/widgets/theme.h"

#include <QPainter>
#include <QVBoxLayout>

namespace warpbench::ui {

Card::Card(QWidget* parent) : QWidget(parent), m_content(new QVBoxLayout(this))
{
    constexpr int side = spacing::normal + spacing::tight;
    m_content->setContentsMargins(side, spacing::normal, side, spacing::normal);
    m_content->setSpacing(spacing::normal);
}

void Card::paintEvent(QPaintEvent* /*event*/)
{
    constexpr double radius = 6;
    const Colours colours(palette());
    const QColor tint = accent();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(tint.isValid() ? blend(colours.surface, tint, 0.5) : colours.border);
    painter.setBrush(tint.isValid() ? blend(colours.surface, tint, 0.1) : colours.surface);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
}

} // namespace warpbench::ui
