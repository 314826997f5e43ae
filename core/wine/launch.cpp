#include "core/wine/launch.h"

#include "core/base/error.h"
#include "core/wine/bridge.h"
#include "core/wine/contract.h"

#include <QDir>
#include <QStandardPaths>

namespace warpbench::wine {
namespace {

void prepend(QProcessEnvironment& environment, const QString& name, const QString& value, QChar separator)
{
    const QString before = environment.value(name);
    environment.insert(name, before.isEmpty() ? value : value + separator + before);
}

} // namespace

QString findWine(const QProcessEnvironment& environment)
{
    const QString chosen = environment.value("WINE");
    const QString name = chosen.contains('/') ? QFileInfo(chosen).absoluteFilePath() : chosen;
    return QStandardPaths::findExecutable(name.isEmpty() ? "wine" : name,
                                          environment.value("PATH").split(QDir::listSeparator()));
}

QString requireWine(const QProcessEnvironment& environment)
{
    QString wine = findWine(environment);
    if (!wine.isEmpty())
        return wine;
    if (const QString chosen = environment.value("WINE"); !chosen.isEmpty())
        throw JobError(QString("WINE is set to %1, which is not a program.").arg(chosen));
    throw JobError("Wine is not installed, and Windows programs need it.",
                   "Install the packages wine and wine64, or set WINE to its path.");
}

void addBridge(QProcessEnvironment& environment, const Prefix& prefix, const QMap<QString, QString>& runtimes)
{
    environment.insert("WINEPREFIX", prefix.path());
    // Wine looks there for a built-in DLL whenever it finds a file of that name. Later overrides win.
    prepend(environment, "WINEDLLPATH", bridgeFolder(), ':');
    prepend(environment, "WINEDLLOVERRIDES", bridgeDlls().join(',').remove(".dll") + "=b", ';');
    for (const auto& [version, path] : runtimes.asKeyValueRange())
        environment.insert(WARPBENCH_RUNTIME_VARIABLE + version, path);
}

WineServer::WineServer(const QProcessEnvironment& environment, const std::stop_token& stop)
{
    m_shell.setProcessEnvironment(environment);
    m_shell.setStandardErrorFile(QProcess::nullDevice());
    m_shell.start(requireWine(environment), {"cmd", "/k", "echo", "ready"});
    while (m_shell.state() != QProcess::NotRunning && !stop.stop_requested() &&
           !m_shell.waitForReadyRead(100)) {
    }
}

WineServer::~WineServer()
{
    m_shell.closeWriteChannel();
    if (!m_shell.waitForFinished(3000)) {
        m_shell.kill();
        m_shell.waitForFinished();
    }
}

} // namespace warpbench::wine
