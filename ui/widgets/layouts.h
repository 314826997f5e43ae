#pragma once

// The arrangements and controls that pages share, so that they look alike.

#include <QBoxLayout>

class QFormLayout;
class QPushButton;

namespace warpbench::ui {

/// Lays `widget` out from top to bottom, with the usual gaps.
QVBoxLayout* makeColumn(QWidget* widget, const QMargins& margins = {});

/// Puts `fresh` in the place of `old`, in whichever layout that is, and deletes `old`.
void replaceWidget(QWidget*& old, QWidget* fresh);

QFormLayout* makeForm();

/// A control with a dimmer explanation beside it.
QBoxLayout* explained(QWidget* control, const QString& explanation);

QPushButton* makeLargeButton(const QString& text);

/// A button that goes on to the next of something. Every press of its key counts, however quick.
QPushButton* makeStepButton(const QString& text, const QKeySequence& key);

/// Stands beside the main button while a job runs.
constexpr const char* queueHint = "A job is running, so this one would wait its turn.";

/// The large button that starts a page's job, also on Ctrl+Return.
QPushButton* makeMainButton(const QString& text);

} // namespace warpbench::ui
