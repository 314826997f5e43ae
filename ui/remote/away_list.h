#pragma once

#include "ui/remote/away_job.h"

#include <QWidget>

class QLabel;
class QListWidget;
class QPushButton;

namespace warpbench::ui {

/// Lists a project's Slurm jobs, waits for each, and offers to cancel it. It hides while there are none.
class AwayList : public QWidget {
    Q_OBJECT

public:
    explicit AwayList(QString workerProgram, QWidget* parent = nullptr);
    ~AwayList() override;
    Q_DISABLE_COPY_MOVE(AwayList)

    /// By the time that it returns, nothing of its own writes to any other project.
    void setSubmissions(const QList<remote::Submission>& submissions, const QString& projectPath);

    /// Those that are out of touch.
    void tryAgain();

signals:
    void ended(); ///< A worker has, and the project may have changed.
    void collected(qint64 runId);
    void failed(const warpbench::remote::Submission& submission, const warpbench::Error& error,
                bool wasCancelling);

private:
    void followSome();
    void refresh();
    AwayJob& chosen() const;
    void advanceChosen();
    void cancelChosen();
    void confirm(AwayJob& job, const QString& question, void (AwayJob::*step)());

    QString m_workerProgram;
    QString m_projectPath;
    std::vector<std::unique_ptr<AwayJob>> m_jobs;
    QListWidget* m_list;
    QLabel* m_detail;
    QPushButton* m_advance;
    QPushButton* m_cancel;
    QTimer m_turn;
};

} // namespace warpbench::ui
