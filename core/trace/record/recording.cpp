#include "core/trace/record/recording.h"

#include "core/base/error.h"
#include "core/trace/record/raw_file.h"

#include <QCoreApplication>
#include <QDir>

namespace warpbench::trace {
namespace {

QString libraryFolder()
{
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../lib");
}

/// Or only its name, for the loader to look for.
QString cuptiPath()
{
    if (!qEnvironmentVariableIsEmpty(raw::cuptiVariable))
        return QFileInfo(qEnvironmentVariable(raw::cuptiVariable)).absoluteFilePath();
    for (const QString& root : QStringList{
             libraryFolder() + "/..", qEnvironmentVariable("CUDA_HOME"), qEnvironmentVariable("CUDA_PATH"),
             qEnvironmentVariable("CONDA_PREFIX"), "/usr/local/cuda", WARPBENCH_CUPTI_ROOT}) {
        for (const char* folder : {"/lib/", "/lib64/", "/extras/CUPTI/lib64/"}) {
            if (const QFileInfo file(root + folder + WARPBENCH_CUPTI_NAME); !root.isEmpty() && file.isFile())
                return file.absoluteFilePath();
        }
    }
    return WARPBENCH_CUPTI_NAME;
}

} // namespace

Recording::Recording(const QString& outputPath)
    : m_folder((outputPath.isEmpty() ? QDir::temp().filePath("warpbench")
                                     : QFileInfo(outputPath).absoluteFilePath()) +
               ".recording-XXXXXX")
{
    if (!m_folder.isValid())
        throw Error(ErrorCode::Failed,
                    QString("Cannot make a folder to record in: %1.").arg(m_folder.errorString()));
}

QList<int> Recording::processIds() const
{
    const QByteArray setting = raw::folderVariable + ('=' + QFile::encodeName(folder())) + '\0';
    QList<int> ids;
    for (const QString& id : QDir("/proc").entryList({"[1-9]*"}, QDir::Dirs)) {
        if (QFile file("/proc/" + id + "/environ");
            file.open(QIODevice::ReadOnly) && file.readAll().contains(setting))
            ids << id.toInt();
    }
    return ids;
}

QString Recording::tracerPath()
{
    QString path = libraryFolder() + "/libwarpbench-tracer.so";
    if (!QFileInfo(path).isFile())
        throw Error(ErrorCode::Failed, QString("The tracer, %1, is missing.").arg(path),
                    "Reinstall Warpbench.");
    return path;
}

QMap<QString, QString> Recording::variables(bool recordsArguments) const
{
    return {{"CUDA_INJECTION64_PATH", tracerPath()},
            {"NVTX_INJECTION64_PATH", tracerPath()},
            {raw::folderVariable, folder()},
            {raw::cuptiVariable, cuptiPath()},
            {raw::argumentsVariable, recordsArguments ? "1" : "0"}};
}

QJsonObject Recording::counts() const
{
    std::uint64_t calls = 0;
    raw::Header total{};
    for (const QString& path : RawFile::allIn(folder())) {
        const raw::Header header = RawFile::headerOf(path).value_or(raw::Header());
        for (const raw::Header::Count& count : header.calls)
            calls += count.value;
        for (const auto counter : {&raw::Header::kernels, &raw::Header::copies, &raw::Header::dropped})
            total.*counter += header.*counter;
    }
    return {{"calls", static_cast<qint64>(calls)},
            {"kernels", static_cast<qint64>(total.kernels)},
            {"copies", static_cast<qint64>(total.copies)},
            {"dropped", static_cast<qint64>(total.dropped)}};
}

} // namespace warpbench::trace
