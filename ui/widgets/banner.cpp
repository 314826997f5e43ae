#include "ui/widgets/banner.h"

#include "core/base/error.h"
#include "ui/widgets/label.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QToolButton>

namespace warpbench::ui {

Banner::Banner(QWidget* parent) : Card(parent), m_kind(new QLabel), m_text(makeParagraph())
{
    auto* dismiss = new QToolButton;
    dismiss->setText("Dismiss");
    dismiss->setAutoRaise(true);
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
    m_dismiss = dismiss;
    m_kind->setFont(scaledFont(font(), 1, QFont::DemiBold));

    auto* row = new QHBoxLayout;
    row->addWidget(m_kind);
    row->addWidget(m_text, 1);
    row->addWidget(dismiss);
    content()->addLayout(row);
    content()->setContentsMargins(content()->contentsMargins() -
                                  QMargins(0, spacing::tight, 0, spacing::tight));
    hide();
}

void Banner::showMessage(Severity severity, const QString& text)
{
    m_severity = severity;
    m_kind->setText(QStringList{"Note", "Warning", "Error"}.at(static_cast<int>(severity)));
    m_text->setText(text);
    m_dismiss->setVisible(severity == Severity::Error);
    show();
    update();
}

void Banner::showError(const Error& error)
{
    showMessage(Severity::Error, (error.message() + '\n' + error.advice()).trimmed());
}

QString Banner::text() const
{
    return m_text->text();
}

QColor Banner::accent() const
{
    const Colours colours(palette());
    if (m_severity == Severity::Note)
        return colours.primary;
    return m_severity == Severity::Warning ? colours.warning : colours.error;
}

} // namespace warpbench::ui
