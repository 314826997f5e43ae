#include "core/doctor/probe/probes.h"

#include <QDir>

namespace warpbench::doctor {

QStringList usualEnvironments(const HostEnvironment& here)
{
    QStringList prefixes = expandWildcards(here.folder("LOCALAPPDATA") + "/Programs/Python/Python3*") +
                           expandWildcards(here.folder("ProgramFiles") + "/Python3*");
    for (const char* parent : {"LOCALAPPDATA", "ProgramData"}) {
        for (const QString& base : expandWildcards(here.folder(parent) + "/*conda*"))
            prefixes << base << expandWildcards(base + "/envs/*");
    }
    return prefixes;
}

/// Each installed version leaves a variable such as CUDA_PATH_V12_4.
QStringList usualToolkitFolders(const HostEnvironment& here)
{
    QStringList folders =
        expandWildcards(here.folder("ProgramFiles") + "/NVIDIA GPU Computing Toolkit/CUDA/*");
    for (const QString& name : here.variables.keys().filter("CUDA_PATH_V"))
        folders << here.folder(qPrintable(name));
    return folders;
}

QStringList libraryFolders(const HostEnvironment& here, const QStringList& prefixes,
                           const QList<Toolkit>& toolkits)
{
    const QString windows = here.folder("SystemRoot");
    QStringList folders = QStringList{windows + "/System32", windows + "/SysWOW64"} + here.folders("PATH");
    for (const Toolkit& toolkit : toolkits) {
        const QString programs = toolkit.compiler.section('/', 0, -2);
        folders << programs << programs + "/x64";
    }
    folders << expandWildcards(here.folder("ProgramFiles") + "/NVIDIA/CUDNN/*/bin/*");
    for (const QString& prefix : prefixes) {
        folders << prefix + "/bin" << prefix + "/Library/bin";
        for (const QString& packages : packageFoldersIn(prefix))
            folders << expandWildcards(packages + "/nvidia/*/bin")
                    << expandWildcards(packages + "/nvidia/*/bin/x86_64") << packages + "/torch/lib";
    }
    return folders;
}

} // namespace warpbench::doctor
