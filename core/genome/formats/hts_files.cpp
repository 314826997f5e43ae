#include "core/genome/formats/hts_files.h"

#include <QDir>
#include <QFileInfo>
#include <QTemporaryDir>

namespace warpbench::genome {
namespace {

Destination indexOf(Destination indexed, const char* extension)
{
    indexed.path += extension;
    return indexed;
}

} // namespace

QByteArray wholePathOf(const QString& path)
{
    return QFile::encodeName(QFileInfo(path).absoluteFilePath());
}

QString scratchPatternBeside(const QString& path)
{
    const QFileInfo file(path);
    const bool isStream = path == "-" || (file.exists() && !file.isFile());
    return (isStream ? QDir::tempPath() : file.absolutePath()) + "/warpbench-scratch-XXXXXX";
}

void copyFile(const QString& path, OutputFile& output, const std::stop_token& stop)
{
    QFile file(path);
    const bool isOpen = file.open(QIODevice::ReadOnly);
    while (!isOpen || !file.atEnd()) {
        throwIfStopped(stop);
        const QByteArray bytes = file.read(1 << 22);
        if (bytes.isEmpty())
            throw JobError(QString("Cannot read %1: %2.").arg(path, file.errorString()));
        output.write({bytes.constData(), static_cast<std::size_t>(bytes.size())});
    }
}

bool getsIndex(const QString& path)
{
    const QFileInfo file(path);
    return !path.isEmpty() && path != "-" && path != "/dev/stdout" && (file.isFile() || !file.exists());
}

void requireIndexWritable(const Destination& indexed, const char* extension)
{
    for (const char* one : {extension, ".csi"})
        indexOf(indexed, one).require(Content::Index);
}

void writeIndex(const Destination& indexed, const char* extension, std::int64_t longestRecord,
                const std::function<bool(const char* file, const char* index, int binBits)>& build)
{
    requireIndexWritable(indexed, extension);
    for (const char* one : {extension, ".csi"})
        QFile::remove(indexed.path + one);

    constexpr int csiBinBits = 14;
    const bool needsCsi = longestRecord >= 1 << 29;
    const QTemporaryDir folder(scratchPatternBeside(indexed.path));
    const QString scratchPath = folder.filePath("index");
    if (!folder.isValid() || !build(wholePathOf(indexed.path).constData(),
                                    wholePathOf(scratchPath).constData(), needsCsi ? csiBinBits : 0))
        throw JobError(QString("The index of %1 could not be written.").arg(indexed.path),
                       "Check that its disk has room.");
    const std::unique_ptr<OutputFile> index =
        indexOf(indexed, needsCsi ? ".csi" : extension).open(Content::Index);
    copyFile(scratchPath, *index, {});
    index->commit();
}

} // namespace warpbench::genome
