#include "tests/support/program.h"

#include "core/base/system.h"

#include <QCoreApplication>
#include <QDir>
#include <QJsonDocument>

namespace warpbench::test {

QString programPath()
{
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../bin/warpbench") +
           (isWindows ? ".exe" : "");
}

QProcessEnvironment environmentWith(const QStringList& pairs)
{
    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
        variables.remove(name);
    for (const QString& pair : pairs)
        variables.insert(pair.section('=', 0, 0), pair.section('=', 1));
    return variables;
}

void startProgram(QProcess& process, const QStringList& arguments, const QStringList& environment)
{
    process.setProcessEnvironment(environmentWith(environment));
    process.start(programPath(), arguments);
}

Outcome outcomeOf(QProcess& process)
{
    constexpr int timeoutMs = 300'000;
    process.waitForFinished(timeoutMs);
    const bool hasExited = process.state() == QProcess::NotRunning &&
                           process.exitStatus() == QProcess::NormalExit &&
                           process.error() != QProcess::FailedToStart;
    return {hasExited ? process.exitCode() : -1, process.readAllStandardOutput(),
            process.readAllStandardError()};
}

Outcome runProgram(const QStringList& arguments, const QByteArray& input, const QStringList& environment)
{
    QProcess process;
    startProgram(process, arguments, environment);
    process.write(input);
    process.closeWriteChannel();
    return outcomeOf(process);
}

Outcome runScript(const QString& script, const QStringList& arguments)
{
    QProcess process;
    process.start("bash", QStringList{"-c", script, programPath()} + arguments);
    return outcomeOf(process);
}

QString genomeFolder()
{
    return qEnvironmentVariable("WARPBENCH_TEST_GENOMES", "/usr/share/doc/ragout/examples");
}

QStringList withFakeDriver(const QStringList& settings)
{
    return settings +
           QStringList{isWindows ? "FAKE_DRIVER=1"
                                 : "LD_LIBRARY_PATH=" + QCoreApplication::applicationDirPath() + "/fakes"};
}

void useFakeDriver(const QString& settings)
{
    for (const QString& pair : withFakeDriver(settings.split(' ')))
        qputenv(qPrintable(pair.section('=', 0, 0)), pair.section('=', 1).toUtf8());
}

QJsonObject jsonOf(const Outcome& outcome)
{
    return QJsonDocument::fromJson(outcome.out).object();
}

} // namespace warpbench::test
