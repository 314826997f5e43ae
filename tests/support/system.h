#pragma once

// What tests do differently on Linux and on Windows.

#include "tests/support/program.h"
#include "tests/support/scratch.h"

namespace warpbench::test {

/// As Ctrl+C or a scheduler would.
void interrupt(const QProcess& process);

void killProcess(qint64 id);
bool isRunning(qint64 id);

/// Gives a line to the system's own shell, in which `warpbench` is the built program.
Outcome runTyped(const QString& line, const QStringList& environment = {});

/// A named pipe called "pipe", whose reader waits until it is given something.
class Pipe {
public:
    explicit Pipe(const Scratch& scratch);
    ~Pipe();
    Q_DISABLE_COPY_MOVE(Pipe)

    const QString& path() const { return m_path; }

    /// Returns false if nobody is reading yet. Otherwise that is all that the reader gets.
    bool tryToSend(const QByteArray& bytes);

private:
    QString m_path;
    QList<void*> m_instances; ///< On Windows.
};

} // namespace warpbench::test
