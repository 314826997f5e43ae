#include "core/doctor/library_names.h"
#include "core/doctor/loader/loader.h"
#include "core/doctor/probe/probes.h"
#include "core/wine/prefix.h"

namespace warpbench::doctor {

QStringList usualEnvironments(const HostEnvironment& here)
{
    QStringList prefixes{here.folder("HOME") + "/.local", here.root + "/usr/local", here.root + "/usr"};
    for (const QString& base : expandWildcards(here.root + "/opt/*conda*"))
        prefixes << base << expandWildcards(base + "/envs/*");
    return prefixes;
}

QStringList usualToolkitFolders(const HostEnvironment& here)
{
    return expandWildcards(here.root + "/usr/local/cuda*") + expandWildcards(here.root + "/opt/cuda*");
}

QStringList libraryFolders(const HostEnvironment& here, const QStringList& prefixes,
                           const QList<Toolkit>& toolkits)
{
    QStringList folders = here.folders("LD_LIBRARY_PATH");
    const QMap<QString, QStringList> cache = readLoaderCache(here);
    for (const auto& [name, paths] : cache.asKeyValueRange()) {
        for (const QString& path : isCudaLibrary(name) ? paths : QStringList())
            folders << here.root + path.section('/', 0, -2);
    }
    for (const char* pattern :
         {"/usr/lib/*-linux-gnu", "/usr/lib64", "/usr/lib/wsl/lib", "/usr/local/nvidia/lib64",
          "/usr/local/cuda*/lib64", "/usr/local/cuda*/lib64/stubs", "/usr/local/cuda*/compat",
          "/opt/cuda*/lib64"})
        folders << expandWildcards(here.root + pattern);
    for (const Toolkit& toolkit : toolkits)
        folders << toolkit.libraryFolder << toolkit.libraryFolder + "/stubs";
    for (const QString& prefix : prefixes) {
        folders << prefix + "/lib";
        for (const QString& packages : packageFoldersIn(prefix))
            folders << expandWildcards(packages + "/nvidia/*/lib") << packages + "/torch/lib";
    }
    // Where the fix for a missing runtime puts one.
    folders << expandWildcards(here.folder("HOME") + "/.local/share/warpbench/cuda-*/nvidia/*/lib");
    const QString windows = wine::prefixPathIn(here.variables) + "/drive_c";
    folders << windows + "/windows/system32" << windows + "/windows/syswow64"
            << expandWildcards(windows + "/Program Files/NVIDIA*/CUDA/*/bin");
    return folders;
}

} // namespace warpbench::doctor
