#pragma once

#include "ui/widgets/forward.h"

// File dialogs that return at once, call back if accepted, and start in the folder last used.

#include <QStringList>

#include <functional>

namespace warpbench::ui {

void askForFiles(QWidget* parent, const QString& title, const QStringList& filters, bool allowsSeveral,
                 const std::function<void(const QStringList&)>& chosen);

void askForFolder(QWidget* parent, const QString& title, const std::function<void(const QString&)>& chosen);

/// It suggests a name that is free. One with no extension gets that of the chosen filter.
void askWhereToSave(QWidget* parent, const QString& title, const QStringList& filters,
                    const QString& suggestedName, const std::function<void(const QString&)>& chosen);

/// A file that may be there or not, and that is added to, so there is no question about replacing it.
void askWhereToAdd(QWidget* parent, const QString& title, const QString& filter,
                   const std::function<void(const QString&)>& chosen);

/// The local files that a drag carries.
QStringList droppedFiles(const QMimeData& data);

/// Accepts a drop as a copy. After a move, the file manager would delete the originals.
QStringList takeDroppedFiles(QDropEvent& event);

} // namespace warpbench::ui
