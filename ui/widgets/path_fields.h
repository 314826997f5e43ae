#pragma once

// Fields of a form in which paths and the like are typed.

#include <QString>

#include <functional>

class QBoxLayout;
class QLineEdit;

namespace warpbench::ui {

QLineEdit* makeField(const QString& name, const QString& placeholder);

/// The field, with a Choose… button after it.
QBoxLayout* withChooser(QLineEdit* field, const std::function<void()>& choose);

/// What was typed, trimmed, and with ~ for the home folder.
QString pathIn(const QLineEdit& field);

} // namespace warpbench::ui
