#include "ui/widgets/layouts.h"

#include "ui/widgets/label.h"
#include "ui/widgets/theme.h"

#include <QFormLayout>
#include <QPushButton>

namespace warpbench::ui {

QVBoxLayout* makeColumn(QWidget* widget, const QMargins& margins)
{
    auto* layout = new QVBoxLayout(widget);
    layout->setContentsMargins(margins);
    layout->setSpacing(spacing::normal);
    return layout;
}

void replaceWidget(QWidget*& old, QWidget* fresh)
{
    delete old->parentWidget()->layout()->replaceWidget(old, fresh);
    old->hide();
    std::exchange(old, fresh)->deleteLater();
}

QFormLayout* makeForm()
{
    auto* form = new QFormLayout;
    form->setHorizontalSpacing(2 * spacing::wide);
    form->setVerticalSpacing(spacing::normal);
    return form;
}

QBoxLayout* explained(QWidget* control, const QString& explanation)
{
    control->setMinimumWidth(control->fontMetrics().horizontalAdvance(QString(27, '0')));
    auto* row = new QHBoxLayout;
    row->setSpacing(spacing::wide);
    row->addWidget(control);
    row->addWidget(new Label(explanation, Label::Style::Muted), 1);
    return row;
}

QPushButton* makeLargeButton(const QString& text)
{
    auto* button = new QPushButton(text);
    button->setMinimumSize(std::max(7 * spacing::wide, button->sizeHint().width() + spacing::wide),
                           button->fontMetrics().height() + spacing::wide);
    return button;
}

QPushButton* makeStepButton(const QString& text, const QKeySequence& key)
{
    auto* button = new QPushButton(text);
    button->setToolTip(key.toString(QKeySequence::NativeText));
    // A button's own shortcut animates a click, and presses that come meanwhile are lost.
    button->addAction(text, key, button, &QPushButton::click);
    return button;
}

QPushButton* makeMainButton(const QString& text)
{
    QPushButton* button = makeLargeButton(text);
    button->setShortcut(Qt::CTRL | Qt::Key_Return);
    button->setFont(scaledFont(button->font(), 1, QFont::DemiBold));
    return button;
}

} // namespace warpbench::ui
