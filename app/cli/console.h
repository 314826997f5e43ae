#pragma once

#include "core/job/job.h"

#include <QElapsedTimer>

#include <mutex>

namespace warpbench::cli {

void printResult(const QString& text);  ///< To standard output.
void printMessage(const QString& line); ///< To standard error.
void printJson(const QJsonObject& json);

/// Asks whether to go ahead. The end of the input is a no.
bool isConfirmed();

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
    qsizetype m_barLength = 0;
};

} // namespace warpbench::cli
