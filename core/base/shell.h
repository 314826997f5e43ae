#pragma once

// Text as a POSIX shell must be given it, for commands that people copy.

#include <QStringList>

namespace warpbench {

QString quotedForPosix(const QString& text);

/// The command that passes exactly these words.
QString commandLine(const QStringList& words);

} // namespace warpbench
