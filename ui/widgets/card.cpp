#include "ui/widgets/card.h"

#include "ui/widgets/label.h"

#include <QPainter>
#include <QStackedWidget>
#include <QTabBar>
#include <QVBoxLayout>

namespace warpbench::ui {
namespace {

class FlatTabBar : public QTabBar {
protected:
    QSize tabSizeHint(int index) const override
    {
        return fontMetrics().size(0, tabText(index)) + QSize(2 * spacing::wide, spacing::wide);
    }

    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Colours colours(palette());
        QPainter painter(this);
        painter.fillRect(0, height() - 1, width(), 1, colours.border);
        for (int index = 0; index < count(); ++index) {
            const QRect tab = tabRect(index);
            const bool isCurrent = index == currentIndex();
            const int underline = hasFocus() ? 3 : 2;
            if (isCurrent)
                painter.fillRect(tab.adjusted(spacing::normal, tab.height() - underline, -spacing::normal, 0),
                                 colours.primary);
            painter.setPen(isCurrent ? colours.text : colours.mutedText);
            painter.drawText(tab, Qt::AlignCenter, tabText(index));
        }
    }
};

} // namespace

Card::Card(QWidget* parent) : QWidget(parent), m_content(new QVBoxLayout(this))
{
    constexpr int side = spacing::normal + spacing::tight;
    m_content->setContentsMargins(side, spacing::normal, side, spacing::normal);
    m_content->setSpacing(spacing::normal);
}

Card::Card(const QString& heading, const LayoutItems& items) : Card()
{
    fill(m_content, LayoutItems{new Label(heading, Label::Style::Heading)} + items);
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

TabCard::TabCard() : m_tabs(new FlatTabBar), m_stack(new QStackedWidget)
{
    m_tabs->setExpanding(false);
    content()->setContentsMargins(1, 1, 1, spacing::tight);
    content()->setSpacing(spacing::tight);
    fill(content(), {m_tabs, {m_stack, 1}});
    connect(m_tabs, &QTabBar::currentChanged, m_stack, &QStackedWidget::setCurrentIndex);
}

int TabCard::addTab(const QString& title, QWidget* widget)
{
    m_stack->addWidget(widget);
    return m_tabs->addTab(title);
}

void TabCard::setTitle(int index, const QString& title)
{
    m_tabs->setTabText(index, title);
}

int TabCard::currentIndex() const
{
    return m_tabs->currentIndex();
}

void TabCard::setCurrentIndex(int index)
{
    m_tabs->setCurrentIndex(index);
}

} // namespace warpbench::ui
