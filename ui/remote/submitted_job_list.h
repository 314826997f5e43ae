#pragma once

#include "ui/remote/submitted_job.h"
#include "ui/widgets/forward.h"

#include <QWidget>

namespace warpbench::ui {

/// Lists a project's Slurm jobs, waits for each, and offers to cancel it. It hides while there are none.
class SubmittedJobList : public QWidget {
    Q_OBJECT

public:
    explicit SubmittedJobList(QString workerProgram);
    ~SubmittedJobList() override;
    Q_DISABLE_COPY_MOVE(SubmittedJobList)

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
    SubmittedJob& chosen() const;
    void advanceChosen();
    void cancelChosen() { confirm(chosen(), "Cancel the job '%1' on %2?", &SubmittedJob::withdraw); }
    void confirm(SubmittedJob& job, const QString& question, void (SubmittedJob::*step)());

    QString m_workerProgram;
    QString m_projectPath;
    std::vector<std::unique_ptr<SubmittedJob>> m_jobs;
    QListWidget* m_list;
    QLabel* m_detail;
    QPushButton* m_advance;
    QPushButton* m_cancel;
    QTimer m_turn;
};

} // namespace warpbench::ui
