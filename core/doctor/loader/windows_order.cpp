// The standard search of a desktop program, on Windows or in a Wine prefix.

#include "core/base/system.h"
#include "core/doctor/library_names.h"
#include "core/doctor/loader/search_order.h"
#include "core/wine/prefix.h"

#include <QDir>
#include <QRegularExpression>

namespace warpbench::doctor {
namespace {

/// Follows a Windows path on a file system that minds case.
QString findCaseless(QString folder, const QStringList& parts)
{
    for (const QString& part : parts) {
        const QStringList names = QFileInfo::exists(folder + '/' + part)
                                      ? QStringList{part}
                                      : QDir(folder).entryList(QDir::AllEntries | QDir::Hidden);
        const auto name = std::ranges::find_if(
            names, [&](const QString& entry) { return entry.compare(part, Qt::CaseInsensitive) == 0; });
        if (name == names.end())
            return {};
        folder += '/' + *name;
    }
    return folder;
}

/// The value of PATH in one of Wine's registry files.
QString registryPath(const QString& file)
{
    static const QRegularExpression pattern(R"re(Environment\][^\[]*?\n"PATH"=(?:str\(2\):)?"(.*)")re",
                                            QRegularExpression::CaseInsensitiveOption);
    return pattern.match(readTextStart(file, 64 << 20)).captured(1).replace("\\\\", "\\");
}

class WindowsOrder : public SearchOrder {
public:
    WindowsOrder(const HostEnvironment& hostEnvironment, const Binary& program)
    {
        QString windows = hostEnvironment.variable("SystemRoot");
        QString path = hostEnvironment.variable("PATH");
        if (!isWindows) {
            m_prefix = wine::prefixPathIn(hostEnvironment.variables);
            windows = "C:\\windows";
            path = QStringList{hostEnvironment.variable("WINEPATH"), registryPath(m_prefix + "/system.reg"),
                               registryPath(m_prefix + "/user.reg")}
                       .join(';');
        }
        const bool isWow = program.bits == 32 && !onDisk(windows + "\\syswow64").isEmpty();
        m_folders = {
            {QFileInfo(program.path).absolutePath(), "the program's folder"},
            {onDisk(windows + (isWow ? "\\syswow64" : "\\system32")), isWow ? "SysWOW64" : "System32"},
            {onDisk(windows + "\\system"), "the 16-bit system folder"},
            {onDisk(windows), "the Windows folder"},
            {hostEnvironment.workingFolder, "the current folder"}};
        for (QString folder : path.split(';', Qt::SkipEmptyParts))
            m_folders << Candidate{
                onDisk(folder.remove('"').replace("%SystemRoot%", windows, Qt::CaseInsensitive)), "PATH"};
        m_hasWindows = !findCaseless(m_folders[1].path, {"kernel32.dll"}).isEmpty();
    }

    QList<Candidate> candidates(const QString& name, const Chain& /*chain*/) const override
    {
        QList<Candidate> found;
        for (const Candidate& folder : m_folders) {
            if (const QString path = folder.path.isEmpty() ? "" : findCaseless(folder.path, {name});
                QFileInfo(path).isFile())
                found << Candidate{path, folder.reason};
        }
        return found;
    }

    /// API sets are no files. Without a Windows folder to look in, only CUDA's own needs can be judged.
    bool isBuiltIn(const QString& name) const override
    {
        static const QRegularExpression apiSet("^(api|ext)-ms-", QRegularExpression::CaseInsensitiveOption);
        return name.contains(apiSet) ||
               (!m_hasWindows && !isCudaLibrary(name) && !name.startsWith("zlibwapi"));
    }

private:
    /// Empty if there is no such folder.
    QString onDisk(QString path) const
    {
        path.replace('\\', '/');
        if (m_prefix.isEmpty() || path.mid(1, 1) != ":")
            return QFileInfo(path).isDir() ? path : QString();
        const QString drive = path.left(2).toLower();
        const QString top = drive == "c:" ? m_prefix + "/drive_c" : m_prefix + "/dosdevices/" + drive;
        return QFileInfo(findCaseless(top, path.mid(2).split('/', Qt::SkipEmptyParts))).canonicalFilePath();
    }

    QString m_prefix;
    QList<Candidate> m_folders;
    bool m_hasWindows = false;
};

} // namespace

std::unique_ptr<SearchOrder> makeWindowsOrder(const HostEnvironment& hostEnvironment, const Binary& program)
{
    return std::make_unique<WindowsOrder>(hostEnvironment, program);
}

} // namespace warpbench::doctor
