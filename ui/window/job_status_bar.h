#pragma once

#include <QStatusBar>

class QLabel;
class QProgressBar;
class QPushButton;

namespace warpbench::ui {

class JobQueue;

/// Shows what the running job is doing and which wait, and offers to cancel each.
class JobStatusBar : public QStatusBar {
    Q_OBJECT

public:
    explicit JobStatusBar(JobQueue& queue, QWidget* parent = nullptr);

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
};

} // namespace warpbench::ui
