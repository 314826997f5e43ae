#include "ui/widgets/label.h"

#include "ui/widgets/theme.h"

#include <QEvent>
#include <QPainter>

namespace warpbench::ui {

Label::Label(const QString& text, Style style, QWidget* parent) : QLabel(parent), m_style(style)
{
    setTextFormat(Qt::PlainText);
    setText(text);
    if (style == Style::Heading)
        setFont(scaledFont(font(), 1.1, QFont::DemiBold));
    else if (style == Style::Title || style == Style::Figure)
        setFont(scaledFont(font(), style == Style::Title ? 1.5 : 1.65, QFont::DemiBold));
}

bool Label::event(QEvent* event)
{
    if (event->type() == QEvent::ToolTip)
        setToolTip(sizeHint().width() > width() ? plainToolTip(text()) : QString());
    return QLabel::event(event);
}

void Label::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    if (m_style == Style::Muted)
        painter.setPen(Colours(palette()).mutedText);
    const bool fits = sizeHint().width() <= width();
    painter.drawText(contentsRect(), static_cast<int>(alignment()),
                     fits ? text()
                          : fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width()));
}

QLabel* makeParagraph(const QString& text)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setMinimumWidth(1); // One long path must not widen the window.
    return label;
}

QString plainToolTip(const QString& text)
{
    return "<p style='white-space: pre'>" + text.toHtmlEscaped() + "</p>";
}

} // namespace warpbench::ui
