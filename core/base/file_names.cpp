#include "core/base/file_names.h"

#include "core/base/error.h"
#include "core/base/system.h"

#include <QFile>
#include <QFileInfo>

#include <filesystem>

namespace warpbench {
namespace {

namespace fs = std::filesystem;

bool isUtf8(const QByteArray& bytes)
{
    return QFile::encodeName(QFile::decodeName(bytes)) == bytes;
}

/// With its bytes outside ASCII as %FC and the like.
QString shown(const QByteArray& bytes)
{
    return QString::fromLatin1(bytes.toPercentEncoding("/ =:,+@"));
}

fs::path pathOf(const QString& path)
{
    return isWindows ? fs::path(systemPath(path).toStdWString())
                     : fs::path(QFile::encodeName(path).toStdString());
}

/// Where a file that is written at `path` comes to be. The last link may lead to nothing yet.
fs::path placeOf(const QString& path)
{
    const QFileInfo file(path);
    std::error_code unknown;
    const fs::path given = fs::absolute(pathOf(file.isSymbolicLink() ? file.symLinkTarget() : path), unknown);
    const fs::path place = fs::weakly_canonical(given, unknown);
    return unknown ? given : place;
}

bool isTaken(const QString& path)
{
    const QFileInfo file(path);
    return file.exists() || file.isSymbolicLink();
}

} // namespace

void requireUtf8Arguments(std::span<char* const> arguments)
{
    for (const char* argument : arguments.subspan(std::min<std::size_t>(1, arguments.size()))) {
        if (!isWindows && !isUtf8(argument))
            throw UsageError(
                QString("'%1' is not UTF-8, and Warpbench cannot keep its bytes.").arg(shown(argument)),
                "Rename the file, for which convmv serves, or have the shell open it with < or >. Put a "
                "traced command in a script.");
    }
}

void requireUtf8Path(const QString& path)
{
    if (isWindows)
        return;
    const auto refuse = [&](const QString& part) {
        throw InputError(
            QString("Cannot use %1: %2 is not UTF-8, and Warpbench cannot keep its bytes.").arg(path, part),
            "Rename it, for which convmv serves.");
    };
    const QFileInfo file(path);
    if (path.contains(QChar::ReplacementCharacter) && !file.exists())
        refuse("its name");
    std::error_code unknown;
    if (const QByteArray folder = fs::current_path(unknown).string().c_str();
        file.isRelative() && !isUtf8(folder))
        refuse(QString("the name of the current folder, %1,").arg(shown(folder)));
}

bool isSameFile(const QString& one, const QString& other)
{
    if (one.isEmpty() || other.isEmpty())
        return false;
    if (!QFileInfo::exists(one) && !QFileInfo::exists(other))
        return isWindows ? systemPath(one).compare(systemPath(other), Qt::CaseInsensitive) == 0
                         : placeOf(one) == placeOf(other);
    std::error_code unknown;
    return fs::equivalent(pathOf(one), pathOf(other), unknown);
}

QString nextFreePath(const QString& path)
{
    const QString suffix = QFileInfo(path).suffix();
    const QString stem = suffix.isEmpty() ? path : path.chopped(suffix.size() + 1);
    QString free = path;
    for (int number = 2; isTaken(free); ++number)
        free = stem + '-' + QString::number(number) + path.sliced(stem.size());
    return free;
}

QString claimFreePath(const QString& path)
{
    for (;;) {
        QFile file(nextFreePath(path));
        if (file.open(QIODevice::NewOnly) || !isTaken(file.fileName())) // Any other failure shows on writing.
            return file.fileName();
    }
}

QByteArray readFileStart(const QString& path, qint64 limitBytes)
{
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) ? file.read(limitBytes) : QByteArray();
}

} // namespace warpbench
