#pragma once

// The arrangements and controls that pages share, so that they look alike.

#include "ui/widgets/forward.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QPushButton>

namespace warpbench::ui {

/// A place in a row or a column: for a widget or a layout, or else empty.
struct LayoutItem {
    LayoutItem(QWidget* held, int share = 0) : widget(held), stretch(share) {}
    LayoutItem(QLayout* held, int share = 0) : layout(held), stretch(share) {}

    /// Takes the room that is left.
    static LayoutItem room(int share = 0) { return {static_cast<QWidget*>(nullptr), share}; }

    QWidget* widget = nullptr;
    QLayout* layout = nullptr;
    int stretch;
};

using LayoutItems = QList<LayoutItem>;

/// Adds them at its end.
QBoxLayout* fill(QBoxLayout* box, const LayoutItems& items);

/// A gap of -1 is that of the layout around it.
QBoxLayout* makeRow(const LayoutItems& items, int gap = -1, const QMargins& margins = {});
QBoxLayout* makeColumn(const LayoutItems& items, int gap = spacing::normal, const QMargins& margins = {});

/// Lays `widget` out from top to bottom.
QBoxLayout* layOut(QWidget* widget, const LayoutItems& items, const QMargins& margins = {},
                   int gap = spacing::normal);

/// A plain widget with that layout.
QWidget* holding(QLayout* layout);

/// Puts `fresh` in the place of `old`, in whichever layout that is, and deletes `old`.
void replaceWidget(QWidget*& old, QWidget* fresh);

/// Divides it as the user last divided one of that name, also in an earlier run of the program.
void rememberSizes(QSplitter* splitter, const QString& name);

/// Keeps the widgets that are not on show from asking for room.
void fitToCurrent(QStackedLayout* stack);

/// Gives `content` all the room there is, and scrolls only if that is less than it must have.
QWidget* makeScrollingIfCramped(QWidget* content);

QFormLayout* makeForm();

/// For the controls above a plot or a table.
QBoxLayout* makeToolRow(const LayoutItems& items);

/// A control with a dimmer explanation beside it.
QBoxLayout* explained(QWidget* control, const QString& explanation);

/// Makes a click call `action`, which is a member of `context` or a function, for as long as `context` lives.
template <typename Button, typename Context>
Button* onClick(Button* button, Context* context, const auto& action)
{
    QObject::connect(button, &Button::clicked, context, action);
    return button;
}

QPushButton* makeButton(const QString& text, const QString& toolTip = {});
QPushButton* makeLargeButton(const QString& text);

/// A button that goes on to the next of something. Every press of its key counts, however quick.
QPushButton* makeStepButton(const QString& text, const QKeySequence& key);

/// Stands beside the main button while a job runs.
constexpr const char* queueHint = "Running… Another job would wait its turn.";

/// The large button that starts a page's job, also on Ctrl+Return.
QPushButton* makeMainButton(const QString& text);

} // namespace warpbench::ui
