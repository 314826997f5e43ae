#include "core/kernel/toolkit.h"

#include "core/base/process.h"

#include <QDir>
#include <QStandardPaths>
#include <QTemporaryFile>

namespace warpbench::kernel {
namespace {

QStringList toolkitRoots()
{
    QStringList roots{qEnvironmentVariable("CUDA_HOME"), qEnvironmentVariable("CUDA_PATH"),
                      "/usr/local/cuda"};
    roots.removeAll(QString());
    return roots;
}

/// Of the Python that is first on the PATH, and of the user's own packages.
QStringList packageFolders()
{
    const QString bin = QFileInfo(QStandardPaths::findExecutable("python3")).path();
    QStringList folders;
    for (const QString& root : {qEnvironmentVariable("VIRTUAL_ENV"), qEnvironmentVariable("CONDA_PREFIX"),
                                bin + "/..", QDir::homePath() + "/.local"}) {
        if (!QDir::isAbsolutePath(root))
            continue;
        folders << root + "/Lib/site-packages";
        for (const QFileInfo& python : QDir(root + "/lib").entryInfoList({"python3*"}, QDir::Dirs))
            folders << python.filePath() + "/site-packages";
    }
    return folders;
}

} // namespace

QString toolkitProgram(const QString& name)
{
    QStringList folders = qEnvironmentVariable("PATH").split(QDir::listSeparator(), Qt::SkipEmptyParts);
    for (const QString& root : toolkitRoots())
        folders << root + "/bin";
    return QStandardPaths::findExecutable(name, folders);
}

QStringList cuptiFolders()
{
    if (const QString chosen = qEnvironmentVariable("WARPBENCH_CUPTI"); !chosen.isEmpty())
        return {QFileInfo(chosen).absolutePath()};
    QStringList folders;
    for (const QString& root :
         toolkitRoots() + QStringList{qEnvironmentVariable("CONDA_PREFIX", "/usr"), "/usr"})
        folders << root + "/lib" << root + "/lib64" << root + "/extras/CUPTI/lib64"
                << root + "/lib/x86_64-linux-gnu";
    for (const QString& packages : packageFolders()) {
        for (const char* folder : {"cu13/lib", "cu13/bin/x86_64", "cuda_cupti/lib", "cuda_cupti/bin"})
            folders << packages + "/nvidia/" + folder;
    }
    return folders;
}

Listing disassemble(const QByteArray& cubin, const QString& mainName, std::optional<int> symbolIndex,
                    const std::stop_token& stop)
{
    const QString program = toolkitProgram("nvdisasm");
    if (program.isEmpty())
        throw JobError("SASS needs nvdisasm, which is not installed.",
                       "It comes with the CUDA Toolkit. Put it on the PATH, or set CUDA_HOME.");
    QTemporaryFile file;
    if (!file.open() || file.write(cubin) < 0 || !file.flush())
        throw JobError("Cannot write a temporary file: " + file.errorString());
    QStringList arguments{"-c", "-g", file.fileName()};
    if (symbolIndex)
        arguments << "-fun" << QString::number(*symbolIndex);
    const ProcessResult result = runProcess({program, arguments}, stop);
    if (result.exitCode != 0)
        throw JobError("nvdisasm cannot read the machine code. " + result.messages,
                       "It may be older than the compiler.");
    return Listing::ofSass(QString::fromUtf8(result.output), mainName);
}

} // namespace warpbench::kernel
