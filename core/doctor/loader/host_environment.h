#pragma once

#include "core/base/file_names.h"

#include <QProcessEnvironment>

namespace warpbench::doctor {

/// Where programs would be started. Tests give it a folder that stands for a whole machine.
struct HostEnvironment {
    QString root; ///< Put before the system's own paths. Empty for this machine.
    QProcessEnvironment variables;
    QString workingFolder;

    static HostEnvironment current();

    QString variable(const char* name) const { return variables.value(name); }

    // A variable that holds a folder, or a list of them, with forward slashes.
    QString folder(const char* name) const;
    QStringList folders(const char* name) const;

    /// The start of a small system file, such as those in /proc. Empty if it cannot be read.
    QString read(const QString& systemPath) const { return readTextStart(root + systemPath).trimmed(); }
    bool has(const QString& systemPath) const;
};

/// The existing files and folders that a path with wildcards stands for.
QStringList expandWildcards(const QString& pattern);

} // namespace warpbench::doctor
