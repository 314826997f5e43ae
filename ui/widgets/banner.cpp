#include "ui/widgets/banner.h"

#include "core/base/error.h"
#include "ui/widgets/label.h"

#include <QAbstractButton>
#include <QToolButton>

namespace warpbench::ui {

Banner::Banner(QWidget* parent)
    : Card(parent),
      m_kind(new QLabel),
      m_text(makeParagraph()),
      m_row(new QHBoxLayout),
      m_dismiss(addButton("Dismiss"))
{
    connect(m_dismiss, &QAbstractButton::clicked, this, &QWidget::hide);
    m_kind->setFont(scaledFont(font(), 1, QFont::DemiBold));
    m_row->insertWidget(0, m_kind);
    m_row->insertWidget(1, m_text, 1);
    content()->addLayout(m_row);
    content()->setContentsMargins(content()->contentsMargins() -
                                  QMargins(0, spacing::tight, 0, spacing::tight));
    hide();
}

void Banner::showMessage(Severity severity, const QString& text, const QString& heading)
{
    m_severity = severity;
    m_kind->setText(heading.isEmpty()
                        ? QStringList{"Note", "Warning", "Error", "Done"}.at(static_cast<int>(severity))
                        : heading);
    m_text->setText(text);
    m_dismiss->hide();
    show();
    update();
}

void Banner::showError(const Error& error)
{
    showMessage(Severity::Error, error.messageAndAdvice());
    m_dismiss->show();
}

QAbstractButton* Banner::addButton(const QString& text)
{
    auto* button = new QToolButton;
    button->setText(text);
    m_row->insertWidget(std::max(0, m_row->count() - 1), button);
    return button;
}

QString Banner::text() const
{
    return m_text->text();
}

QColor Banner::accent() const
{
    const Colours colours(palette());
    return QList{colours.primary, colours.warning, colours.error, colours.success}.at(
        static_cast<int>(m_severity));
}

MessageBar::MessageBar() : m_banner(new QWidget)
{
    layOut(this, {m_banner});
    hide();
}

void MessageBar::post(const QString& heading, const QString& text, const QList<Offer>& offers)
{
    auto* banner = new Banner(this);
    banner->setObjectName("message");
    for (const Offer& offer : offers + QList<Offer>{{"Dismiss", [] {}}}) {
        connect(banner->addButton(offer.text), &QAbstractButton::clicked, this, [this, take = offer.take] {
            hide();
            take();
        });
    }
    replaceWidget(m_banner, banner);
    banner->showMessage(Banner::Severity::Note, text, heading);
    m_isPassing = false;
    show();
}

void MessageBar::postInPassing(const QString& heading, const QString& text, const QList<Offer>& offers)
{
    post(heading, text, offers);
    m_isPassing = true;
}

void MessageBar::dropIfPassing()
{
    if (m_isPassing)
        hide();
}

} // namespace warpbench::ui
