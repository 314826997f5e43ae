#include "ui/remote/away_list.h"

#include "ui/widgets/label.h"
#include "ui/widgets/question.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/two_line_delegate.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QPointer>
#include <QPushButton>
#include <QRegularExpression>

namespace warpbench::ui {
namespace {

using remote::Submission;
using State = AwayJob::State;

/// Each has a connection, and sshd turns away more than ten that log in at once.
constexpr int maxFollowed = 8;

/// A row has room for only the first few words.
QString gistOf(const QString& state)
{
    static const QRegularExpression pause(R"(, | \(| · )");
    return state.section(pause, 0, 0);
}

} // namespace

AwayList::AwayList(QString workerProgram, QWidget* parent)
    : QWidget(parent),
      m_workerProgram(std::move(workerProgram)),
      m_list(new QListWidget),
      m_detail(makeParagraph()),
      m_advance(new QPushButton),
      m_cancel(new QPushButton("Cancel job"))
{
    m_list->setObjectName("With Slurm");
    m_list->setAccessibleName(m_list->objectName());
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setItemDelegate(new TwoLineDelegate(m_list));
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_detail->setObjectName("queue");
    m_detail->setContentsMargins(spacing::normal, 0, 0, 0);
    auto* heading = new Label(m_list->objectName(), Label::Style::Heading);
    heading->setContentsMargins(spacing::normal, spacing::normal, 0, 0);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(m_advance);
    buttons->addWidget(m_cancel);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(spacing::tight);
    layout->addWidget(heading);
    layout->addWidget(m_list);
    layout->addLayout(buttons);
    layout->addWidget(m_detail);
    hide();

    constexpr int turnMs = 1000;
    m_turn.setInterval(turnMs);
    connect(&m_turn, &QTimer::timeout, this, &AwayList::followSome);
    connect(m_list, &QListWidget::currentRowChanged, this, &AwayList::refresh);
    connect(m_advance, &QPushButton::clicked, this, &AwayList::advanceChosen);
    connect(m_cancel, &QPushButton::clicked, this, &AwayList::cancelChosen);
}

AwayList::~AwayList()
{
    for (const auto& job : m_jobs)
        job->letGo();
}

void AwayList::setSubmissions(const QList<Submission>& submissions, const QString& projectPath)
{
    const bool isOther = std::exchange(m_projectPath, projectPath) != projectPath;
    // One that has left the project may still have to say how it ended.
    const auto isGone = [&](const std::unique_ptr<AwayJob>& job) {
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
        const AwayJob* job =
            m_jobs.emplace_back(std::make_unique<AwayJob>(submission, projectPath, m_workerProgram)).get();
        connect(job, &AwayJob::changed, this, &AwayList::refresh);
        connect(job, &AwayJob::collected, this, &AwayList::collected);
        connect(job, &AwayJob::failed, this, [this, submission](const Error& error, bool wasCancelling) {
            emit failed(submission, error, wasCancelling);
        });
        connect(job, &AwayJob::ended, this, &AwayList::ended);
    }
    followSome();
    refresh();
}

void AwayList::tryAgain()
{
    for (const auto& job : m_jobs) {
        if (job->state() == State::Troubled && job->submission().isOwn())
            job->follow();
    }
}

/// Another program may be waiting for one, or still sending it.
void AwayList::followSome()
{
    auto followed = std::ranges::count(m_jobs, State::Followed, &AwayJob::state);
    for (const auto& job : m_jobs) {
        if (job->state() == State::Idle && followed < maxFollowed && !job->submission().isClaimed()) {
            job->follow();
            ++followed;
        }
    }
    if (std::ranges::count(m_jobs, State::Idle, &AwayJob::state) > 0)
        m_turn.start();
    else
        m_turn.stop();
}

void AwayList::refresh()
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

AwayJob& AwayList::chosen() const
{
    return *m_jobs.at(static_cast<std::size_t>(m_list->currentRow()));
}

void AwayList::advanceChosen()
{
    AwayJob& job = chosen();
    if (job.state() == State::Followed)
        job.finish();
    else if (job.submission().isOwn())
        job.follow();
    else
        confirm(job, "Connect to %2 for the job '%1'?", &AwayJob::follow);
}

void AwayList::cancelChosen()
{
    confirm(chosen(), "Cancel the job '%1' on %2?", &AwayJob::withdraw);
}

void AwayList::confirm(AwayJob& job, const QString& question, void (AwayJob::*step)())
{
    ask(this, question.arg(job.submission().title, job.submission().target.section('?', 0, 0)),
        QMessageBox::Yes, [step, asked = QPointer(&job)](int answer) {
            if (answer == QMessageBox::Yes && asked && asked->state() != State::Over)
                (asked->*step)();
        });
}

} // namespace warpbench::ui
