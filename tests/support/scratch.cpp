#include "tests/support/scratch.h"

#include <QtEndian>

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

QByteArray bgzfBlock(const QByteArray& content)
{
    const QByteArray body = gzipped(content).sliced(10);
    QByteArray block = QByteArray::fromHex("1f8b08040000000000ff0600424302000000") + body;
    qToLittleEndian(static_cast<quint16>(block.size() - 1), block.data() + 16);
    return block;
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
