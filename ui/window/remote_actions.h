#pragma once

#include "core/base/error.h"
#include "ui/widgets/job_host.h"

#include <QObject>

#include <functional>

namespace warpbench::remote {
struct Submission;
}

namespace warpbench::ui {

class SubmittedJobList;
class JobQueue;
class MessageBar;
class OpenProject;
class Sidebar;
class TargetChooser;

/// The window's dealings with other machines: where jobs run, those that are with Slurm, and copying
/// Warpbench.
class RemoteActions : public QObject {
    Q_OBJECT

public:
    RemoteActions(QWidget* window, OpenProject& project, JobQueue& jobs, Sidebar& sidebar,
                  MessageBar& messages, const QString& workerProgram);

    const JobHost& jobHost() const;

    /// For an error that says that `target` lacks Warpbench. `then` follows once it has it.
    void offerInstall(const Error& error, const QString& target, const std::function<void()>& then);

signals:
    void jobHostChanged();
    void collected(qint64 runId);
    void failed(const warpbench::Error& error);

private:
    void followProject();
    void announceFailure(const remote::Submission& submission, const Error& error, bool wasCancelling);

    QWidget* m_window;
    OpenProject& m_project;
    JobQueue& m_jobs;
    MessageBar& m_messages;
    TargetChooser* m_chooser;
    SubmittedJobList* m_away;
    std::function<void()> m_afterInstall;
};

} // namespace warpbench::ui
