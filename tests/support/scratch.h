#pragma once

#include "core/base/error.h"

#include <QTemporaryDir>

#include <functional>
#include <optional>

namespace warpbench::test {

/// A folder for one test's files.
class Scratch {
public:
    QString path(const QString& name = {}) const { return m_folder.filePath(name); }

    /// Returns the file's path.
    QString write(const QString& name, const QByteArray& content) const;

    QStringList fileNames() const;

private:
    QTemporaryDir m_folder;
};

QByteArray readFile(const QString& path);
QByteArray gzipped(const QByteArray& content);

/// A gzip member with the extra field of the SAM specification, 4.1.
QByteArray bgzfBlock(const QByteArray& content);

/// The Error that `action` throws, if it does.
std::optional<Error> errorFrom(const std::function<void()>& action);

/// That Error's message, or a text that says there was none.
QString messageFrom(const std::function<void()>& action);

} // namespace warpbench::test

#define VERIFY_CONTAINS(text, part)                                                                          \
    do {                                                                                                     \
        const QString actualText = QString().append(text);                                                   \
        QVERIFY2(actualText.contains(part), qPrintable(actualText));                                         \
    } while (false)
