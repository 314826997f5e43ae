#pragma once

#include <QJsonObject>
#include <QProcess>

namespace warpbench::test {

struct Outcome {
    int exitCode = -1; ///< -1 after a crash.
    QByteArray out;
    QString err;
};

/// The built `warpbench`.
QString programPath();

/// Where Debian's ragout-examples keeps its genomes, unless WARPBENCH_TEST_GENOMES names another folder.
QString genomeFolder();

/// This process's, with no display, and with any NAME=VALUE pairs added.
QProcessEnvironment environmentWith(const QStringList& pairs);

void startProgram(QProcess& process, const QStringList& arguments, const QStringList& environment = {});
Outcome outcomeOf(QProcess& process);

Outcome runProgram(const QStringList& arguments, const QByteArray& input = {},
                   const QStringList& environment = {});

QJsonObject jsonOf(const Outcome& outcome);

/// Runs a bash script in which $0 is the program. For Linux only.
Outcome runScript(const QString& script, const QStringList& arguments);

/// The environment in which the program finds the fake driver.
QStringList withFakeDriver(const QStringList& settings = {});

/// Puts that into this process's own environment, which a window's workers inherit. Spaces part the settings.
void useFakeDriver(const QString& settings);

} // namespace warpbench::test
