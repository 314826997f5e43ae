#pragma once

#include <QCoreApplication>
#include <QDir>

namespace warpbench {

/// Where the libraries that Warpbench puts into other programs are installed.
inline QString libraryFolder()
{
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../lib/warpbench");
}

} // namespace warpbench
