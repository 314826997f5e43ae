#pragma once

#include <QProcess>

#include <memory>

namespace warpbench {

/// A process that is stopped together with those that it has started.
class ProcessTree : public QProcess {
public:
    /// One that shares this program's terminal gets its Ctrl+C, and outlives it. Any other ends when this
    /// program does, however that happens.
    ///
    /// `mark` is a NAME=VALUE of its environment. By that Linux finds descendants that have left its group.
    explicit ProcessTree(bool sharesTerminal = false, const QString& mark = {});
    ~ProcessTree() override;
    Q_DISABLE_COPY_MOVE(ProcessTree)

    /// Returns false if it does not start.
    bool launch(const QString& program, const QStringList& arguments);

    void askAllToEnd();
    void killAll();

    /// How many are left after it has ended itself.
    qsizetype survivorCount() const;

    /// Its exit code as a shell has it: on Linux, after a signal, 128 and its number.
    int shellExitCode() const;

    /// What ended it, such as "signal 9 (Killed)". Empty if it ended by itself.
    QString crash() const;

private:
    struct Family;
    std::unique_ptr<Family> m_family;
};

} // namespace warpbench
