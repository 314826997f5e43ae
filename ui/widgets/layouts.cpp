#include "ui/widgets/layouts.h"

#include "ui/widgets/label.h"
#include "ui/widgets/style.h"
#include "ui/widgets/theme.h"

#include <QFormLayout>
#include <QPushButton>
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
    button->setToolTip(button->shortcut().toString(QKeySequence::NativeText));
    button->setProperty(mainButtonProperty, true);
    button->setFont(scaledFont(button->font(), 1, QFont::DemiBold));
    return button;
}

QBoxLayout* makeToolRow()
{
    auto* row = new QHBoxLayout;
    row->setContentsMargins(spacing::normal, spacing::tight, spacing::normal, spacing::tight);
    row->setSpacing(spacing::normal);
    return row;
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
