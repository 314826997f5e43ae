#include "core/base/system.h"

#include <QDir>
#include <QRegularExpression>
#include <QSettings>

#include <windows.h>

#include <fcntl.h>
#include <io.h>

#include <cstdlib>

namespace warpbench {
namespace {

HANDLE handleOf(std::FILE* stream)
{
    return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))); // NOLINT(performance-no-int-to-ptr)
}

QString fromDriveOrShare(const QString& path)
{
    return QDir::toNativeSeparators(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
}

bool isInDeviceNamespace(const QString& path)
{
    return QDir::toNativeSeparators(path).startsWith(R"(\\.\)");
}

#ifdef __MINGW32__
/// MinGW frees a thread's variables before it runs their destructors. Qt has one for the stack of compiled
/// patterns, so a thread that has matched one can crash as it ends. Qt reads this setting only once.
void interpretRegularExpressions()
{
    qputenv("QT_ENABLE_REGEXP_JIT", "0");
    QRegularExpression(".").optimize();
    qunsetenv("QT_ENABLE_REGEXP_JIT");
}
Q_CONSTRUCTOR_FUNCTION(interpretRegularExpressions)
#endif

} // namespace

void prepareStandardStreams()
{
    for (std::FILE* stream : {stdin, stdout, stderr})
        (void)_setmode(_fileno(stream), _O_BINARY);
    // The console keeps its code page for the programs that come after.
    static const UINT before = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8) != 0)
        (void)std::atexit([] { SetConsoleOutputCP(before); });
}

/// _isatty() would say yes for NUL too.
bool isTerminal(std::FILE* stream)
{
    DWORD mode = 0;
    return GetConsoleMode(handleOf(stream), &mode) != 0;
}

QString standardInputPath()
{
    std::wstring path(UNICODE_STRING_MAX_CHARS, L'\0');
    path.resize(GetFileType(handleOf(stdin)) == FILE_TYPE_DISK
                    ? GetFinalPathNameByHandleW(handleOf(stdin), path.data(), UNICODE_STRING_MAX_CHARS, 0)
                    : 0);
    return QString::fromStdWString(path).replace(R"(\\?\UNC\)", R"(\\)").remove(R"(\\?\)");
}

bool isDevice(const QString& path)
{
    return isInDeviceNamespace(path) || QStringList{"NUL", "CON"}.contains(path, Qt::CaseInsensitive);
}

QString systemPath(const QString& path)
{
    if (isDevice(path))
        return QDir::toNativeSeparators(path);
    const QString absolute = fromDriveOrShare(path);
    return absolute.startsWith(R"(\\)") ? R"(\\?\UNC)" + absolute.mid(1) : R"(\\?\)" + absolute;
}

QString processorName()
{
    return QSettings(R"(HKEY_LOCAL_MACHINE\HARDWARE\DESCRIPTION\System\CentralProcessor\0)",
                     QSettings::NativeFormat)
        .value("ProcessorNameString")
        .toString()
        .simplified();
}

} // namespace warpbench
