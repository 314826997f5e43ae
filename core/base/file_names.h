#pragma once

#include <QString>

#include <span>

namespace warpbench {

/// Throws for an argument of main() that is not UTF-8. Qt would change its bytes, and so name another file.
void requireUtf8Arguments(std::span<char* const> arguments);

/// Throws if a path had such a name, as one from a file dialog may, or starts from a folder that has one.
void requireUtf8Path(const QString& path);

/// Whether two paths lead to one file, by whatever links, or would once it is made.
bool isSameFile(const QString& one, const QString& other);

/// `path` if nothing is there, and otherwise the first free one of NAME-2.EXT, NAME-3.EXT and so on.
QString nextFreePath(const QString& path);

/// Makes an empty file at the next free path, so that no other process takes it too.
QString claimFreePath(const QString& path);

/// Empty if it cannot be read, or is not a regular file: a pipe could keep its reader waiting for ever.
QByteArray readFileStart(const QString& path, qint64 limitBytes = 1 << 20);

inline QString readTextStart(const QString& path, qint64 limitBytes = 1 << 20)
{
    return QString::fromUtf8(readFileStart(path, limitBytes));
}

} // namespace warpbench
