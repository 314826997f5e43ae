#include "ui/remote/submitted_job_list.h"

#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/question.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/two_line_delegate.h"

#include <QListWidget>
#include <QPointer>
#include <QPushButton>
#include <QRegularExpression>

namespace warpbench::ui {
namespace {

using remote::Submission;
using State = SubmittedJob::State;

/// Each has a connection, and sshd turns away more than ten that log in at once.
constexpr int maxFollowed = 8;

/// A row has room for only the first few words.
QString gistOf(const QString& state)
{
    static const QRegularExpression pause(R"(, | \(| · )");
    return state.section(pause, 0, 0);
}

} // namespace

SubmittedJobList::SubmittedJobList(QString workerProgram)
    : m_workerProgram(std::move(workerProgram)),
      m_list(makeTwoLineList("With Slurm")),
      m_detail(makeParagraph()),
      m_advance(new QPushButton),
      m_cancel(new QPushButton("Cancel job"))
{

    m_detail->setObjectName("queue");
    m_detail->setContentsMargins(spacing::normal, 0, 0, 0);
    auto* heading = new Label(m_list->objectName(), Label::Style::Heading);
    heading->setContentsMargins(spacing::normal, spacing::normal, 0, 0);
    layOut(this, {heading, m_list, makeRow({m_advance, m_cancel}), m_detail}, {}, spacing::tight);
    hide();

    constexpr int turnMs = 1000;
    m_turn.setInterval(turnMs);
    connect(&m_turn, &QTimer::timeout, this, &SubmittedJobList::followSome);
    connect(m_list, &QListWidget::currentRowChanged, this, &SubmittedJobList::refresh);
    connect(m_advance, &QPushButton::clicked, this, &SubmittedJobList::advanceChosen);
    connect(m_cancel, &QPushButton::clicked, this, &SubmittedJobList::cancelChosen);
}

SubmittedJobList::~SubmittedJobList()
{
    for (const auto& job : m_jobs)
        job->letGo();
}

void SubmittedJobList::setSubmissions(const QList<Submission>& submissions, const QString& projectPath)
{
    const bool isOther = std::exchange(m_projectPath, projectPath) != projectPath;
    // One that has left the project may still have to say how it ended.
    const auto isGone = [&](const std::unique_ptr<SubmittedJob>& job) {
        const bool isBusy = job->state() == State::Followed || job->state() == State::Cancelling;
        return isOther ||
               (!isBusy && std::ranges::count(submissions, job->submission().id, &Submission::id) == 0);
    };
    for (const auto& job : m_jobs) {
        if (isGone(job))
            job->letGo();
    }
    std::erase_if(m_jobs, isGone);
    for (const Submission& submission : submissions) {
        if (std::ranges::any_of(m_jobs,
                                [&](const auto& job) { return job->submission().id == submission.id; }))
            continue;
        const SubmittedJob* job =
            m_jobs.emplace_back(std::make_unique<SubmittedJob>(submission, projectPath, m_workerProgram))
                .get();
        connect(job, &SubmittedJob::changed, this, &SubmittedJobList::refresh);
        connect(job, &SubmittedJob::collected, this, &SubmittedJobList::collected);
        connect(job, &SubmittedJob::failed, this, [this, submission](const Error& error, bool wasCancelling) {
            emit failed(submission, error, wasCancelling);
        });
        connect(job, &SubmittedJob::ended, this, &SubmittedJobList::ended);
    }
    followSome();
    refresh();
}

void SubmittedJobList::tryAgain()
{
    for (const auto& job : m_jobs) {
        if (job->state() == State::Troubled && job->submission().isOwn())
            job->follow();
    }
}

/// Another program may be waiting for one, or still sending it.
void SubmittedJobList::followSome()
{
    auto followed = std::ranges::count(m_jobs, State::Followed, &SubmittedJob::state);
    for (const auto& job : m_jobs) {
        if (job->state() == State::Idle && followed < maxFollowed && !job->submission().isClaimed()) {
            job->follow();
            ++followed;
        }
    }
    if (std::ranges::count(m_jobs, State::Idle, &SubmittedJob::state) > 0)
        m_turn.start();
    else
        m_turn.stop();
}

void SubmittedJobList::refresh()
{
    constexpr int maxRowsShown = 3;
    const QSignalBlocker quiet(m_list);
    const auto count = static_cast<int>(m_jobs.size());
    while (m_list->count() > count)
        delete m_list->item(count);
    for (int row = 0; const auto& job : m_jobs) {
        QListWidgetItem* item = row < m_list->count() ? m_list->item(row) : new QListWidgetItem(m_list);
        item->setText(job->submission().title);
        item->setData(TwoLineDelegate::detailRole, gistOf(job->stateText()));
        item->setToolTip(plainToolTip(
            QStringList{job->submission().title, job->submission().target, job->stateText()}.join('\n')));
        ++row;
    }
    setHidden(count == 0);
    if (count == 0)
        return;
    m_list->setFixedHeight(std::min(count, maxRowsShown) * m_list->sizeHintForRow(0));
    m_list->setCurrentRow(std::max(0, m_list->currentRow()));
    m_detail->setText(chosen().stateText());
    m_detail->setVisible(m_detail->text() != gistOf(m_detail->text()));
    const State state = chosen().state();
    const bool isStalled = state == State::Foreign || state == State::Troubled;
    m_advance->setText(isStalled ? "Connect" : "Finish now");
    m_advance->setToolTip(isStalled ? "" : "End a recording, or do without the nodes that have not answered");
    m_advance->setVisible(isStalled || (state == State::Followed && chosen().submission().canFinishEarly));
    m_cancel->setEnabled(state != State::Cancelling && state != State::Over);
}

SubmittedJob& SubmittedJobList::chosen() const
{
    return *m_jobs.at(static_cast<std::size_t>(m_list->currentRow()));
}

void SubmittedJobList::advanceChosen()
{
    SubmittedJob& job = chosen();
    if (job.state() == State::Followed)
        job.finish();
    else if (job.submission().isOwn())
        job.follow();
    else
        confirm(job, "Connect to %2 for the job '%1'?", &SubmittedJob::follow);
}

void SubmittedJobList::confirm(SubmittedJob& job, const QString& question, void (SubmittedJob::*step)())
{
    ask(this, question.arg(job.submission().title, job.submission().target.section('?', 0, 0)),
        QMessageBox::Yes, [step, asked = QPointer(&job)](int answer) {
            if (answer == QMessageBox::Yes && asked && asked->state() != State::Over)
                (asked->*step)();
        });
}

} // namespace warpbench::ui
