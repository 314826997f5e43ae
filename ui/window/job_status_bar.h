#pragma once

#include "core/job/time_left.h"
#include "ui/widgets/forward.h"

#include <QStatusBar>

namespace warpbench::ui {

class JobQueue;

/// Shows what the running job is doing and which wait, and offers to cancel each.
class JobStatusBar : public QStatusBar {
    Q_OBJECT

public:
    explicit JobStatusBar(JobQueue& queue);

    void setText(const QString& text);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void setRunning(bool isRunning);
    void listWaiting(JobQueue& queue);

    QLabel* m_text;
    QPushButton* m_waiting;
    QProgressBar* m_progress;
    QPushButton* m_cancel;
    TimeLeft m_timeLeft;
};

} // namespace warpbench::ui
