#include "core/doctor/loader/library_names.h"

#include "core/base/error.h"
#include "core/doctor/binary/binary.h"

#include <QDir>
#include <QRegularExpression>

namespace warpbench::doctor {
namespace {

QRegularExpression caseless(const char* pattern)
{
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption);
}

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

bool isCudaLibrary(const QString& fileName)
{
    static const QRegularExpression pattern = caseless(
        R"(^(lib)?(cuda|nvcuda|cudart|cublas(lt)?|cufftw?|curand|cusolver(mg)?|cusparse(lt)?|cudnn(_\w+?)?|cupti|cufile|nccl|npp[a-z]*|nvrtc(-builtins)?|nvjitlink|nvjpeg|nvvm|nvml|nvidia-ml|nvidia-ptxjitcompiler)[\d_.]*\.(so[.\d]*|dll(\.so)?)$)");
    return fileName.contains(pattern);
}

bool isDriverLibrary(const QString& fileName)
{
    return fileName.startsWith("libcuda.so") || fileName.compare("nvcuda.dll", Qt::CaseInsensitive) == 0;
}

bool isRuntimeLibrary(const QString& fileName)
{
    return fileName.startsWith("libcudart.") || fileName.startsWith("cudart", Qt::CaseInsensitive);
}

QString cudaVersionOfName(const QString& fileName)
{
    static const QRegularExpression soname(R"(^lib(\w+)\.so\.(\d+)(\.\d+)?)");
    static const QRegularExpression dll = caseless(R"(^([a-z]+)(?:32|64)_(1[0-9]|[2-9])(\d)?[_.])");
    static const QRegularExpression withTheToolkit =
        caseless("^(cudart|cublas(lt)?|nvrtc|nvjitlink|npp[a-z]*|nvjpeg|cusparse|cupti)$");
    const QRegularExpressionMatch match =
        fileName.contains(".so") ? soname.match(fileName) : dll.match(fileName);
    const int major = match.captured(2).toInt();
    // Up to 10.0 every library but cuDNN had the toolkit's number.
    const bool isOld = match.hasCaptured(3) && major <= 10 && !match.captured(1).startsWith("cudnn");
    if (!isOld && !match.captured(1).contains(withTheToolkit))
        return {};
    return major <= 10 && match.hasCaptured(3) ? match.captured(2) + '.' + match.captured(3).remove('.')
                                               : match.captured(2);
}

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

QString nvidiaNumberOf(const QVersionNumber& windowsVersion)
{
    return QString::number((windowsVersion.segmentAt(2) % 10 * 10'000 + windowsVersion.segmentAt(3)) / 100.0,
                           'f', 2);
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
