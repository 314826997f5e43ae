#pragma once

// Text as a shell must be given it, for commands that people copy.

#include <QStringList>

namespace warpbench {

QString quotedForPosix(const QString& text);

/// For cmd's prompt, and the program that then splits its command line in the usual way.
QString quotedForCmd(const QString& text);

/// The command that passes exactly these words, in this system's shell. It holds no control character.
QString commandLine(const QStringList& words);

} // namespace warpbench
