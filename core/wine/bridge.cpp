#include "core/wine/bridge.h"

#include "core/base/error.h"
#include "core/base/file_names.h"
#include "core/base/folders.h"
#include "core/base/system.h"

#include <QDir>

namespace warpbench::wine {

bool isBridged(const QString& dllName)
{
    return QStringList{"nvcuda.dll", "nvml.dll", "cudart64_12.dll", "cudart64_13.dll"}.contains(
        dllName.toLower());
}

QString runtimeVersionOf(const QString& dllName)
{
    return isBridged(dllName) ? dllName.section('_', 1).section('.', 0, 0) : QString();
}

QString bridgeFolder()
{
    return libraryFolder() + "/wine";
}

QString bridgeFile(const QString& dllName)
{
    return bridgeFolder() + '/' + dllName.toLower() + ".so";
}

QStringList bridgeDlls()
{
    return QDir(bridgeFolder()).entryList({"*.dll.so"}, QDir::Files).replaceInStrings(".dll.so", ".dll");
}

void requireBridge()
{
    if (isWindows)
        throw JobError("The Wine bridge is for Linux. On Windows, programs need none.");
    if (bridgeDlls().isEmpty())
        throw JobError("This build of Warpbench has no Wine bridge.",
                       "Install one of the packages, or build it again with winegcc installed.");
}

bool needsWine(const QString& programPath)
{
    return !isWindows && readFileStart(programPath, 2) == "MZ";
}

} // namespace warpbench::wine
