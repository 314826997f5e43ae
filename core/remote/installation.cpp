#include "core/remote/installation.h"

#include "core/base/folders.h"
#include "core/base/process.h"
#include "core/base/shell.h"
#include "core/base/system.h"
#include "core/base/units.h"
#include "core/base/version.h"

#include <QRegularExpression>
#include <QTemporaryDir>

namespace warpbench::remote {
namespace {

/// The variables that both scripts use. Machines of several kinds may share one home folder.
QString preamble()
{
    return QString("version=%1 greeting=%2 builds=${XDG_CACHE_HOME:-$HOME/.cache}/%3/builds\n"
                   "copy=$builds/$version-$(uname -m)\n")
        .arg(programVersion(), RemoteShell::greeting, cacheFolderName);
}

constexpr const char* agentScript = R"sh(
for program in "$copy/bin/warpbench" warpbench "$HOME/.local/bin/warpbench"; do
    if [ "$("$program" agent --version 2>/dev/null)" = "warpbench $version" ]; then
        echo "$greeting" found
        exec "$program" agent
    fi
    other=${other:-$("$program" --version 2>/dev/null)}
done
echo "$greeting" "$other"
)sh";

constexpr const char* installScript = R"sh(
echo "$greeting"
set -e
mkdir -p "$builds"
new=$(mktemp -d "$builds/new.XXXXXX")
trap 'rm -rf "$new"' EXIT
cat >"$new/archive"
mkdir "$new/build"
tar -xf "$new/archive" -C "$new/build" --strip-components=1
found=$("$new/build/bin/warpbench" agent --version)
[ "$found" = "warpbench $version" ] || { echo "The archive holds $found." >&2; exit 1; }
rm -rf "$copy"
mv "$new/build" "$copy"
)sh";

QByteArray outputOf(const ProcessOrder& order, const std::stop_token& stop)
{
    const ProcessResult result = runProcess(order, stop);
    if (result.exitCode != 0)
        throw JobError(
            QString("Cannot pack a copy of Warpbench: %1 failed. %2").arg(order.program, result.messages));
    return result.output;
}

/// As in the portable archive, the C and C++ runtimes stay the system's own.
QStringList librariesOf(const QString& program, const std::stop_token& stop)
{
    static const QRegularExpression library(
        R"((?m)^\s*(?!lib(?:c|m|dl|rt|pthread|resolv|gcc_s|stdc\+\+)\.so)lib\S+ => (/.*) \(0x)");
    const QString listing = QString::fromLocal8Bit(outputOf({"ldd", {program}}, stop));
    QStringList paths;
    for (const QRegularExpressionMatch& match : library.globalMatch(listing))
        paths << match.captured(1);
    return paths;
}

/// Lays out the portable archive without its window, as links that tar follows.
QString packItself(const QTemporaryDir& scratch, const std::stop_token& stop)
{
    if (!canCopyItself())
        throw UsageError(
            "The other machine needs Warpbench for Linux, so give the portable archive for Linux.");
    const auto link = [&](const QString& path, const QString& folder, const QString& name) {
        const QString place = scratch.filePath("warpbench/" + folder);
        if (!scratch.isValid() || !QDir().mkpath(place) || !QFile::link(path, place + '/' + name))
            throw JobError("Cannot pack a copy of Warpbench in the temporary folder.");
    };
    const QString program = QCoreApplication::applicationFilePath();
    link(program, "bin", "warpbench");
    for (const QString& path : librariesOf(program, stop))
        link(path, "lib/warpbench/bundled", QFileInfo(path).fileName());
    for (const QFileInfo& entry :
         QDir(libraryFolder()).entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot)) {
        if (entry.fileName() != "bundled")
            link(entry.filePath(), "lib/warpbench", entry.fileName());
    }
    QString archive = scratch.filePath("warpbench.tar.gz");
    outputOf({"tar", {"-chf", archive, "--use-compress-program=gzip -1", "-C", scratch.path(), "warpbench"}},
             stop);
    return archive;
}

} // namespace

std::unique_ptr<RemoteShell> startAgent(const Target& target, Prompts prompts, const std::stop_token& stop)
{
    const QString script =
        target.host.isEmpty()
            ? QString("echo %1 found; exec %2 agent")
                  .arg(RemoteShell::greeting, quotedForPosix(QCoreApplication::applicationFilePath()))
            : preamble() + agentScript;
    auto shell = std::make_unique<RemoteShell>(target, script, prompts, stop);
    if (shell->firstWords() == "found")
        return shell;
    const QString other = shell->firstWords().section(' ', 1);
    QString lack = QString("has a different version of Warpbench (%1) from this computer (%2)")
                       .arg(other, programVersion());
    if (other.isEmpty() || other == programVersion())
        lack = other.isEmpty() ? "does not have Warpbench" : "has an earlier build of Warpbench";
    throw Error(ErrorCode::Uninstalled, QString("%1 %2.").arg(target.name(), lack),
                QString("'warpbench remote install ssh://%1' copies it into your cache folder there.")
                    .arg(target.login()));
}

bool canCopyItself()
{
    return !isWindows;
}

void install(const Target& target, const QString& archivePath, Prompts prompts, const JobContext& context)
{
    if (target.host.isEmpty())
        throw UsageError("This computer has Warpbench already.");
    context.progress({"Pack a copy of Warpbench", std::nullopt});
    const QTemporaryDir scratch;
    QFile archive(archivePath.isEmpty() ? packItself(scratch, context.stop) : archivePath);
    if (!archive.open(QIODevice::ReadOnly))
        throw InputError(QString("Cannot read %1: %2.").arg(archive.fileName(), archive.errorString()));

    RemoteShell shell(target, preamble() + installScript, prompts, context.stop);
    const qint64 size = archive.size();
    const QString phase = QString("Copy Warpbench (%1) to %2")
                              .arg(formatBytes(static_cast<std::uint64_t>(size)), target.name());
    shell.writeFrom(archive, size, [&](qint64 done) {
        context.progress({phase, static_cast<double>(done) / static_cast<double>(size)});
    });
    if (const std::optional<QString> complaint = shell.finish())
        throw JobError(QString("Warpbench could not be set up on %1. %2").arg(target.name(), *complaint),
                       "A machine with another processor or an older system needs a build of its own, which "
                       "'warpbench remote install --archive FILE' copies.");
}

} // namespace warpbench::remote
