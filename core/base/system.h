#pragma once

// What Linux and Windows do differently, and Qt leaves to its users.

#include <QString>

#include <cstdio>

namespace warpbench {

#ifdef Q_OS_WIN
constexpr bool isWindows = true;
#else
constexpr bool isWindows = false;
#endif

/// Makes the standard streams carry bytes unchanged, and a terminal read them as UTF-8. For main() to call.
void prepareStandardStreams();

bool isTerminal(std::FILE* stream);

/// The file that standard input reads, if it is one.
QString standardInputPath();

/// A pipe, a terminal or the like, which is written to and never replaced.
bool isDevice(const QString& path);

/// Absolute, and in the form that the system takes at any length.
QString systemPath(const QString& path);

/// Empty if the system does not say.
QString processorName();

} // namespace warpbench
