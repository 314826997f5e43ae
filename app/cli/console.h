#pragma once

#include "core/base/error.h"
#include "core/job/job.h"
#include "core/job/time_left.h"
#include "core/project/project.h"
#include "core/project/run_choice.h"

#include <QElapsedTimer>

#include <mutex>

namespace warpbench::cli {

// All of these spell control characters out.

void printResult(const QString& text);  ///< To standard output.
void printMessage(const QString& line); ///< To standard error, with any secret masked.
void printJson(const QJsonObject& json);
void printJsonText(const QByteArray& text);
void printError(const Error& error, const QString& about = {});
void printWarning(const QString& text);

/// A run, with the keys of its result beside its own.
QJsonObject withResultOnTop(const Run& run);

/// Asks whether to go ahead. The end of the input is a no.
bool isConfirmed();

/// Reads a line, which a terminal does not show. Empty at the end of the input.
QString askForSecret(const QString& question);

/// Lets progress through a few times a second, and at once when the phase changes.
class ProgressThrottle {
public:
    bool admits(const Progress& progress);

private:
    QString m_phase;
    QElapsedTimer m_sinceLast;
};

/// Shows a job's notices on standard error and, on a terminal, its progress.
class Console {
public:
    /// A progress bar would be torn apart by results that stream to the same terminal.
    Console(bool isQuiet, bool streamsResults);
    ~Console();
    Q_DISABLE_COPY_MOVE(Console)

    /// A context that reports here.
    JobContext contextFor(const std::stop_token& stop);

    /// From now on, results may go to standard output.
    void beginResults();

private:
    void showProgress(const Progress& progress);
    void showNotice(const Notice& notice);
    void replaceBar(const QString& bar);

    bool m_isQuiet;
    bool m_showsBar;
    std::mutex m_mutex;
    ProgressThrottle m_throttle;
    TimeLeft m_timeLeft;
    qsizetype m_barLength = 0;
};

/// For a command that takes all of a project's runs. Even --quiet does not hide that some are left out.
inline QList<Run> withoutDamaged(const QList<Run>& runs, const QString& projectPath)
{
    for (const Run& run : runs) {
        if (isDamaged(run))
            printWarning(QString("Run %1 of %2 is damaged, and is left out.")
                             .arg(QString::number(run.id), projectPath));
    }
    return intactAmong(runs);
}

} // namespace warpbench::cli
