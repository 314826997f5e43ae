#include "core/base/error.h"
#include "core/doctor/binary/binary.h"
#include "core/doctor/library_names.h"
#include "core/doctor/loader/loader.h"

#include <QDir>
#include <QRegularExpression>

namespace warpbench::doctor {
namespace {

/// CUDA's DLLs put their version at the end: 6.14.11.12040 is 12.4.
QString versionOfDll(const QString& path)
try {
    QString text = readBinary(path, Binary::Depth::Symbols).fileVersion;
    const QVersionNumber version = QVersionNumber::fromString(text);
    const QString name = QFileInfo(path).fileName();
    const int last = version.segmentAt(3);
    if (isDriverLibrary(name) && version.segmentCount() == 4)
        return nvidiaNumberOf(version);
    if (isRuntimeLibrary(name) && text.startsWith("6.14.11.") && last >= 1000)
        return QString("%1.%2").arg(last / 1000).arg(last % 1000 / 10);
    return text;
} catch (const Error&) {
    return {};
}

/// pip puts nvidia_NAME-VERSION.dist-info beside the folder `nvidia`, whose libraries have only their short
/// names.
QString versionOfWheel(const QString& path)
{
    const QDir packages(path.section("/nvidia/", 0, -2));
    static const QRegularExpression stem(R"(^lib([A-Za-z]+))");
    QString name = stem.match(QFileInfo(path).fileName()).captured(1).toLower();
    name.replace("cudart", "runtime").replace("cublaslt", "cublas");
    const QString major = cudaVersionOfName(QFileInfo(path).fileName()).section('.', 0, 0);
    const QStringList wheels = packages.entryList({QString("nvidia_*%1-%2*.dist-info").arg(name, major),
                                                   QString("nvidia_*%1_cu*-%2*.dist-info").arg(name, major)},
                                                  QDir::Dirs);
    return wheels.size() == 1 ? wheels.front().chopped(10).section('-', -1) : QString();
}

} // namespace

QString versionOfLibrary(const QString& path)
{
    if (path.endsWith(".dll", Qt::CaseInsensitive))
        return versionOfDll(path);
    const QString real = QFileInfo(path).canonicalFilePath();
    const QString number = real.section('/', -1).section(".so.", 1);
    if (number.count('.') >= (isDriverLibrary(real.section('/', -1)) ? 1 : 2))
        return number == "1.1" ? QString() : number; // WSL's driver has no number of its own.
    return real.contains("/nvidia/") ? versionOfWheel(real) : QString();
}

QString originOf(const QString& path)
{
    const QFileInfo file(path);
    const QString both = path + '\n' + file.canonicalFilePath();
    for (const auto& [part, origin] : {std::pair{"/stubs/", "stub"},
                                       {"/compat/", "compat"},
                                       {"-packages/", "pip"},
                                       {"/drive_c/", "wine"}}) {
        if (both.contains(part))
            return origin;
    }
    if (isDriverLibrary(file.fileName()) || file.fileName().startsWith("libnvidia-") ||
        file.fileName() == "nvml.dll")
        return "driver";
    if (file.dir().exists("../conda-meta") || file.dir().exists("../../../conda-meta"))
        return "conda";
    return both.contains("/cuda", Qt::CaseInsensitive) ? "toolkit" : "system";
}

} // namespace warpbench::doctor
