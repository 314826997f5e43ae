#pragma once

#include <QStatusBar>

class QLabel;
class QProgressBar;
class QPushButton;

namespace warpbench {
class WorkerProcess;
}

namespace warpbench::ui {

/// Shows what a worker is doing, and offers to cancel it.
class JobStatusBar : public QStatusBar {
    Q_OBJECT

public:
    explicit JobStatusBar(WorkerProcess& worker, QWidget* parent = nullptr);

    void setText(const QString& text);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void setRunning(bool isRunning);

    QLabel* m_text;
    QProgressBar* m_progress;
    QPushButton* m_cancel;
};

} // namespace warpbench::ui
