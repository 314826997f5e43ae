#include "core/doctor/loader/host_environment.h"

#include "core/base/system.h"

#include <QDir>
#include <QRegularExpression>

namespace warpbench::doctor {

HostEnvironment HostEnvironment::current()
{
    return {{}, QProcessEnvironment::systemEnvironment(), QDir::currentPath()};
}

QString HostEnvironment::folder(const char* name) const
{
    return QDir::fromNativeSeparators(isWindows ? variable(name).remove('"') : variable(name));
}

QStringList HostEnvironment::folders(const char* name) const
{
    return folder(name).split(QDir::listSeparator(), Qt::SkipEmptyParts);
}

bool HostEnvironment::has(const QString& systemPath) const
{
    return QFileInfo::exists(root + systemPath);
}

QStringList expandWildcards(const QString& pattern)
{
    static const QRegularExpression driveOrShare("^([A-Za-z]:|//[^/]+/[^/]+)");
    const QString top = isWindows ? driveOrShare.match(pattern).captured() : QString();
    QStringList paths{top};
    for (const QString& part : pattern.mid(top.size()).split('/', Qt::SkipEmptyParts)) {
        QStringList longer;
        for (const QString& path : paths) {
            const QDir::Filters all = QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot |
                                      (isWindows ? QDir::Filters() : QDir::CaseSensitive);
            for (const QString& name :
                 part.contains('*') ? QDir(path + '/').entryList({part}, all) : QStringList{part})
                longer << path + '/' + name;
        }
        longer.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
        paths = longer;
    }
    return paths;
}

} // namespace warpbench::doctor
