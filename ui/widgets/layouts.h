#pragma once

// The arrangements and controls that pages share, so that they look alike.

#include <QBoxLayout>

class QFormLayout;
class QPushButton;
class QSplitter;
class QStackedLayout;

namespace warpbench::ui {

/// Lays `widget` out from top to bottom, with the usual gaps.
QVBoxLayout* makeColumn(QWidget* widget, const QMargins& margins = {});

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
QBoxLayout* makeToolRow();

/// A control with a dimmer explanation beside it.
QBoxLayout* explained(QWidget* control, const QString& explanation);

QPushButton* makeLargeButton(const QString& text);

/// A button that goes on to the next of something. Every press of its key counts, however quick.
QPushButton* makeStepButton(const QString& text, const QKeySequence& key);

/// Stands beside the main button while a job runs.
constexpr const char* queueHint = "Running… Another job would wait its turn.";

/// The large button that starts a page's job, also on Ctrl+Return.
QPushButton* makeMainButton(const QString& text);

} // namespace warpbench::ui
