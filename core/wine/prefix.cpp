#include "core/wine/prefix.h"

#include "core/base/error.h"
#include "core/base/file_names.h"
#include "core/base/output_file.h"
#include "core/wine/bridge.h"
#include "core/wine/contract.h"

#include <QDir>

namespace warpbench::wine {
namespace {

constexpr QDir::Filters anyEntry = QDir::AllEntries | QDir::System | QDir::Hidden | QDir::NoDotAndDotDot;

/// The bridge's DLLs are smaller than this. Empty if it cannot be read.
QByteArray startOf(const QString& path)
{
    return readFileStart(path, 16 << 20);
}

bool isOurs(const QString& path)
{
    return !QFileInfo(path).isSymLink() && startOf(path).contains(signature);
}

void require(bool hasWorked, const QString& path)
{
    if (!hasWorked)
        throw JobError(QString("Cannot change %1.").arg(path),
                       "Check that the prefix is yours, and that its disk can be written to.");
}

/// Both are in the prefix, so the file keeps its times and permissions, and a link stays one.
void move(const QString& name, const QString& from, const QString& to)
{
    require(QDir().mkpath(to) && QDir().rename(from + '/' + name, to + '/' + name), from + '/' + name);
}

void requireNoneIn(const QStringList& names, const QStringList& taken, const Prefix& prefix)
{
    for (const QString& name : names) {
        if (taken.contains(name, Qt::CaseInsensitive))
            throw JobError(QString("Another %1 was put into the prefix after the first was set aside in %2.")
                               .arg(name, prefix.keptFolder()),
                           "Move away the one that you do not want, and try again.");
    }
}

} // namespace

QString prefixPathIn(const QProcessEnvironment& environment)
{
    const QString chosen = environment.value("WINEPREFIX");
    return chosen.isEmpty() ? environment.value("HOME") + "/.wine" : chosen;
}

Prefix::Prefix(const QString& path) : m_path(QDir::cleanPath(QFileInfo(path).absoluteFilePath())) {}

QStringList Prefix::namesakes(bool areOurs) const
{
    QStringList names = QDir(systemFolder()).entryList(anyEntry);
    names.removeIf([&](const QString& name) {
        return !isBridged(name) || isOurs(systemFolder() + '/' + name) != areOurs;
    });
    return names;
}

QStringList Prefix::rivals() const
{
    QStringList names = namesakes(false);
    names.removeIf([dlls = bridgeDlls()](const QString& name) { return !dlls.contains(name.toLower()); });
    return names;
}

Prefix::State Prefix::state() const
{
    if (namesakes(true).isEmpty())
        return State::Absent;
    const auto isCurrent = [&](const QString& dll) {
        return startOf(systemFolder() + '/' + dll) == startOf(bridgeFile(dll));
    };
    return std::ranges::all_of(bridgeDlls(), isCurrent) ? State::Installed : State::Outdated;
}

void Prefix::requireUsable() const
{
    requireBridge();
    const QDir folder(m_path);
    if (QFileInfo::exists(m_path) && !QFileInfo::exists(systemFolder()) &&
        !(folder.exists() && folder.isEmpty(anyEntry)))
        throw InputError(QString("%1 is not a Wine prefix.").arg(m_path),
                         folder.exists("pfx") ? "Proton's is the folder pfx inside it."
                                              : "Give the folder that holds drive_c, or a new one.");
    if (startOf(m_path + "/system.reg").left(1024).contains("#arch=win32"))
        throw InputError(QString("%1 is a 32-bit prefix, and the bridge is 64-bit.").arg(m_path),
                         "Use another prefix.");
    requireNoneIn(rivals(), QDir(keptFolder()).entryList(anyEntry), *this);
}

QStringList Prefix::install() const
{
    requireUsable();
    require(QDir().mkpath(systemFolder()), m_path);
    QStringList displaced = rivals();
    for (const QString& name : displaced)
        move(name, systemFolder(), keptFolder());
    for (const QString& dll : bridgeDlls()) {
        writeFile(systemFolder() + '/' + dll,
                  startOf(bridgeFile(dll))); // A running program keeps the copy that it has.
    }
    return displaced;
}

QStringList Prefix::remove() const
{
    QStringList kept = QDir(keptFolder()).entryList(anyEntry);
    requireNoneIn(kept, namesakes(false), *this);
    const QStringList own = namesakes(true);
    for (const QString& name : own)
        require(QFile::remove(systemFolder() + '/' + name), systemFolder() + '/' + name);
    for (const QString& name : kept)
        move(name, keptFolder(), systemFolder());
    // The last three are empty only if install() made them, and Wine has not run since.
    for (const char* folder :
         {"warpbench-set-aside", "drive_c/windows/system32", "drive_c/windows", "drive_c"}) {
        if (!own.isEmpty() || !kept.isEmpty())
            QDir(m_path).rmdir(folder);
    }
    return kept;
}

} // namespace warpbench::wine
