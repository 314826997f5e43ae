#include "ui/window/remote_actions.h"

#include "core/remote/installation.h"
#include "core/remote/remote_job.h"
#include "ui/remote/submitted_job_list.h"
#include "ui/remote/target_chooser.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/window/job_queue.h"
#include "ui/window/open_project.h"
#include "ui/window/sidebar.h"

namespace warpbench::ui {

using remote::Submission;

RemoteActions::RemoteActions(QWidget* window, OpenProject& project, JobQueue& jobs, Sidebar& sidebar,
                             MessageBar& messages, const QString& workerProgram)
    : QObject(window),
      m_window(window),
      m_project(project),
      m_jobs(jobs),
      m_messages(messages),
      m_chooser(new TargetChooser),
      m_away(new SubmittedJobList(workerProgram))
{
    sidebar.addSection(m_chooser);
    sidebar.addSection(m_away);
    connect(m_chooser, &TargetChooser::changed, this, &RemoteActions::jobHostChanged);
    connect(m_away, &SubmittedJobList::collected, this, &RemoteActions::collected);
    connect(m_away, &SubmittedJobList::failed, this, &RemoteActions::announceFailure);
    connect(m_away, &SubmittedJobList::ended, this, [this] { m_project.reload([] {}); });
    for (const auto signal : {&OpenProject::busyChanged, &OpenProject::replaced})
        connect(&project, signal, this, &RemoteActions::followProject);
    connect(&jobs.worker(), &WorkerProcess::finished, this, [this] {
        if (remote::isInstallOrder(m_jobs.current().order) && m_afterInstall)
            QTimer::singleShot(0, this, std::exchange(m_afterInstall, {}));
    });
}

const JobHost& RemoteActions::jobHost() const
{
    return m_chooser->jobHost();
}

/// A run that came while the project was being saved elsewhere would be left behind.
void RemoteActions::followProject()
{
    if (m_project.isBusy() || m_project.isReadOnly())
        m_away->setSubmissions({}, {});
    else
        m_away->setSubmissions(m_project.submissions(), m_project.path());
}

void RemoteActions::offerInstall(const Error& error, const QString& target, const std::function<void()>& then)
{
    const auto install = [this, target, then](const QStringList& archive) {
        m_afterInstall = then;
        m_jobs.add({remote::installOrder(target, archive.value(0)), "Copy Warpbench"});
    };
    const auto chooseArchive = [this, install] {
        askForFiles(m_window, "Choose Warpbench's portable archive for Linux", {"Archives (*.tar.*)"}, false,
                    install);
    };
    QList<MessageBar::Offer> offers{{"Copy an archive…", chooseArchive}};
    if (remote::canCopyItself())
        offers.prepend({"Copy Warpbench", [install] { install({}); }});
    m_messages.post("Not installed", error.message() + " A copy in your cache folder there will do.", offers);
}

/// A job that has itself failed is no longer in the project.
void RemoteActions::announceFailure(const Submission& submission, const Error& error, bool wasCancelling)
{
    if (error.code() == ErrorCode::Uninstalled) {
        offerInstall(error, submission.target, [this] { m_away->tryAgain(); });
    } else if (wasCancelling) {
        m_messages.post("Not cancelled", error.messageAndAdvice(),
                        {{"Forget the job", [this, submission] { m_project.forget(submission); }}});
    } else {
        m_project.reload([this, submission, error] {
            const bool isAway =
                std::ranges::count(m_project.submissions(), submission.id, &Submission::id) > 0;
            const QString what = isAway ? "The job '%1' is still with Slurm, but cannot be collected now. %2"
                                        : "The job '%1' failed. %2";
            emit failed({error.code(), what.arg(submission.title, error.message()), error.advice()});
        });
    }
}

} // namespace warpbench::ui
