#pragma once

#include <QMap>
#include <QStringList>

#include <stop_token>

namespace warpbench::kernel {

/// A kernel's file and the user's headers that it includes, each by its path from the first one's folder. A
/// request holds them, so that a job needs no files and a run keeps its source.
struct Sources {
    QString mainName;
    QMap<QString, QString> texts;
    QStringList includeFolders; ///< From the same folder.

    /// The name under which `texts` has what a file includes, or else an empty one.
    QString find(const QString& includer, const QString& spelled) const;

    /// Adds what the main text includes, as far as it is in `folder` or in the folders to include from.
    void addHeaders(const QString& folder, const std::stop_token& stop);
};

/// Throws if the file is not text, or is over 8 MiB.
QString readSourceFile(const QString& path, const std::stop_token& stop);

/// What a directive includes. Empty for any other directive.
QString includedBy(const QString& directive);

} // namespace warpbench::kernel
