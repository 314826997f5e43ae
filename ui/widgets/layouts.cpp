#include "ui/widgets/layouts.h"

#include "ui/widgets/label.h"
#include "ui/widgets/style.h"

#include <QFormLayout>
#include <QScrollArea>
#include <QSettings>
#include <QSplitter>
#include <QStackedLayout>

namespace warpbench::ui {
namespace {

/// A scroll area would give a layout with wrapped text its preferred height, and so scroll needlessly.
class MinimumHeightLayout : public QVBoxLayout {
public:
    using QVBoxLayout::QVBoxLayout;

    bool hasHeightForWidth() const override { return false; }
};

} // namespace

QBoxLayout* fill(QBoxLayout* box, const LayoutItems& items)
{
    for (const LayoutItem& item : items) {
        if (item.widget)
            box->addWidget(item.widget, item.stretch);
        else if (item.layout)
            box->addLayout(item.layout, item.stretch);
        else
            box->addStretch(item.stretch);
    }
    return box;
}

QBoxLayout* makeRow(const LayoutItems& items, int gap, const QMargins& margins)
{
    auto* row = new QHBoxLayout;
    row->setContentsMargins(margins);
    row->setSpacing(gap);
    return fill(row, items);
}

QBoxLayout* makeColumn(const LayoutItems& items, int gap, const QMargins& margins)
{
    auto* column = new QVBoxLayout;
    column->setContentsMargins(margins);
    column->setSpacing(gap);
    return fill(column, items);
}

QBoxLayout* layOut(QWidget* widget, const LayoutItems& items, const QMargins& margins, int gap)
{
    QBoxLayout* column = makeColumn({}, gap, margins);
    widget->setLayout(column);
    return fill(column, items);
}

QWidget* holding(QLayout* layout)
{
    auto* widget = new QWidget;
    widget->setLayout(layout);
    return widget;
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
    return makeRow({control, {new Label(explanation, Label::Style::Muted), 1}}, spacing::wide);
}

QPushButton* makeButton(const QString& text, const QString& toolTip)
{
    auto* button = new QPushButton(text);
    button->setToolTip(toolTip);
    return button;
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
    QPushButton* button = makeButton(text, key.toString(QKeySequence::NativeText));
    // A button's own shortcut animates a click, and presses that come meanwhile are lost.
    button->addAction(text, key, button, &QPushButton::click);
    return button;
}

QPushButton* makeMainButton(const QString& text)
{
    QPushButton* button = makeLargeButton(text);
    button->setShortcut(Qt::CTRL | Qt::Key_Return);
    button->setToolTip(button->shortcut().toString(QKeySequence::NativeText));
    button->setProperty(mainButtonProperty, true);
    button->setFont(scaledFont(button->font(), 1, QFont::DemiBold));
    return button;
}

QBoxLayout* makeToolRow(const LayoutItems& items)
{
    return makeRow(items, spacing::normal,
                   {spacing::normal, spacing::tight, spacing::normal, spacing::tight});
}

void rememberSizes(QSplitter* splitter, const QString& name)
{
    const QString key = "splitters/" + name;
    splitter->restoreState(QSettings().value(key).toByteArray());
    QObject::connect(splitter, &QSplitter::splitterMoved, splitter,
                     [splitter, key] { QSettings().setValue(key, splitter->saveState()); });
}

void fitToCurrent(QStackedLayout* stack)
{
    QObject::connect(stack, &QStackedLayout::currentChanged, stack, [stack](int current) {
        for (int index = 0; index < stack->count(); ++index) {
            const auto policy = index == current ? QSizePolicy::Preferred : QSizePolicy::Ignored;
            stack->widget(index)->setSizePolicy(policy, policy);
        }
    });
}

QWidget* makeScrollingIfCramped(QWidget* content)
{
    auto* holder = new QWidget;
    auto* column = new MinimumHeightLayout(holder);
    column->setContentsMargins({});
    column->addWidget(content);
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidgetResizable(true);
    area->setWidget(holder);
    return area;
}

} // namespace warpbench::ui
