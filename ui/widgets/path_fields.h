#pragma once

#include "ui/widgets/forward.h"

// Fields of a form in which paths and the like are typed.

#include <QStringList>

#include <functional>

namespace warpbench::ui {

QLineEdit* makeField(const QString& name, const QString& placeholder);

/// The field, with a Choose… button after it.
QBoxLayout* withChooser(QLineEdit* field, const std::function<void()>& choose);

/// What was typed, trimmed, and with ~ for the home folder.
QString pathIn(const QLineEdit& field);

/// As QProcess::splitCommand() reads them.
QString joinedWords(QStringList words);

/// Has paths on another machine typed, and calls back with them marked as that machine's.
void askForRemotePaths(QWidget* parent, const QString& machine, bool takesSeveral,
                       const std::function<void(const QStringList&)>& chosen);

} // namespace warpbench::ui
