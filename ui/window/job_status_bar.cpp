#include "ui/window/job_status_bar.h"

#include "core/base/saturated.h"
#include "ui/widgets/label.h"
#include "ui/widgets/theme.h"
#include "ui/window/job_queue.h"

#include <QMenu>
#include <QPainter>
#include <QProgressBar>
#include <QPushButton>

namespace warpbench::ui {

JobStatusBar::JobStatusBar(JobQueue& queue)
    : m_text(new Label("Ready", Label::Style::Muted)),
      m_waiting(new QPushButton),
      m_progress(new QProgressBar),
      m_cancel(new QPushButton("Cancel"))
{
    constexpr int steps = 1000;
    setSizeGripEnabled(false);
    setContentsMargins(spacing::wide, 0, spacing::wide, 0);
    m_text->setObjectName("status");
    m_text->setMinimumHeight(m_cancel->sizeHint().height());
    m_progress->setAccessibleName("Progress");
    m_progress->setFixedSize(240, spacing::normal);
    m_progress->setTextVisible(false);
    addPermanentWidget(m_text, 1);
    addPermanentWidget(m_waiting);
    addPermanentWidget(m_progress);
    addPermanentWidget(m_cancel);
    setRunning(false);
    m_waiting->setMenu(new QMenu(m_waiting));
    listWaiting(queue);

    WorkerProcess& worker = queue.worker();
    connect(&queue, &JobQueue::changed, this, [this, &queue] { listWaiting(queue); });
    connect(&worker, &WorkerProcess::started, this, [this] {
        setText("Starting…");
        m_timeLeft = {};
        setRunning(true);
    });
    connect(&worker, &WorkerProcess::progressed, this, [this](const Progress& progress) {
        if (m_cancel->isEnabled())
            setText(QString(progress.phase + "… " + m_timeLeft.after(progress)).trimmed());
        m_progress->setMaximum(progress.fraction ? steps : 0);
        m_progress->setValue(rounded(progress.fraction.value_or(0) * steps));
    });
    connect(&worker, &WorkerProcess::ended, this, [this] { setRunning(false); });
    connect(&worker, &WorkerProcess::finished, this, [this] { setText("Finished"); });
    connect(&worker, &WorkerProcess::failed, this, [this] { setText("The job failed"); });
    connect(&worker, &WorkerProcess::cancelled, this, [this] { setText("Cancelled"); });
    connect(m_cancel, &QPushButton::clicked, this, [this, &worker] {
        m_cancel->setEnabled(false);
        setText("Cancelling…");
        worker.cancel();
    });
}

void JobStatusBar::setText(const QString& text)
{
    m_text->setText(text);
}

void JobStatusBar::setRunning(bool isRunning)
{
    m_progress->setMaximum(0);
    m_progress->setVisible(isRunning);
    m_cancel->setVisible(isRunning);
    m_cancel->setEnabled(isRunning);
}

void JobStatusBar::listWaiting(JobQueue& queue)
{
    QMenu* menu = m_waiting->menu();
    menu->hide(); // Its rows would move under the pointer.
    for (QAction* action : menu->actions()) {
        menu->removeAction(action);
        action->deleteLater();
    }
    for (qsizetype index = 0; index < queue.waiting().size(); ++index)
        menu->addAction(
            QString("Cancel %1: %2")
                .arg(QString::number(index + 1), QString(queue.waiting()[index].title).replace('&', "&&")),
            this, [&queue, index] { queue.remove(index); });
    m_waiting->setText(QString("%1 waiting").arg(queue.waiting().size()));
    m_waiting->setHidden(queue.waiting().isEmpty());
}

void JobStatusBar::paintEvent(QPaintEvent* /*event*/)
{
    QPainter(this).fillRect(0, 0, width(), 1, Colours(palette()).border);
}

} // namespace warpbench::ui
