#include "tests/support/scratch.h"

#include <zlib.h>

namespace warpbench::test {

QString Scratch::write(const QString& name, const QByteArray& content) const
{
    QFile file(path(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
        qFatal("Cannot write %s", qPrintable(file.fileName()));
    return file.fileName();
}

QStringList Scratch::fileNames() const
{
    return QDir(path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot, QDir::Name);
}

QByteArray readFile(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray("(no such file)");
}

QByteArray gzipped(const QByteArray& content)
{
    const Scratch scratch;
    gzFile file = gzopen(qPrintable(scratch.path("gz")), "wb1");
    gzwrite(file, content.constData(), static_cast<unsigned>(content.size()));
    gzclose(file);
    return readFile(scratch.path("gz"));
}

std::optional<Error> errorFrom(const std::function<void()>& action)
{
    try {
        action();
    } catch (const Error& error) {
        return error;
    }
    return std::nullopt;
}

QString messageFrom(const std::function<void()>& action)
{
    const std::optional<Error> error = errorFrom(action);
    return error ? error->message() : "(nothing was thrown)";
}

} // namespace warpbench::test
