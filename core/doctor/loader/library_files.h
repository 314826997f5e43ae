#pragma once

// What a library's file, and the folders around it, say of it.

#include <QString>

namespace warpbench::doctor {

/// From the name of the file behind a link, from its wheel, or from a DLL's resource. Empty if none tells.
QString versionOfLibrary(const QString& path);

/// A LibraryCopy's origin.
QString originOf(const QString& path);

} // namespace warpbench::doctor
