#pragma once

#include "core/base/error.h"
#include "ui/widgets/forward.h"

#include <QJsonObject>
#include <QWidget>

#include <optional>

namespace warpbench::ui {

class Banner;
class GpuWatcher;
class Label;

/// The frame of a form whose job tests GPUs: it offers each that is usable and all of them, or says why none
/// is.
class GpuJobForm : public QWidget {
    Q_OBJECT

public:
    GpuJobForm(GpuWatcher* watcher, QWidget* header, QWidget* options, const QString& action);

    /// As a job's settings "device" and "gpus" have it.
    QJsonObject choice() const;
    void choose(std::optional<int> gpuIndex, const QString& gpus);

    /// Puts a widget under the buttons, where it takes the room that is left.
    void addBelow(QWidget* widget);

    void setBusy(bool isBusy);

    /// What the user must still do before the job can start. Empty for nothing.
    void setObstacle(const QString& obstacle);

signals:
    void submitted();
    void doctorRequested(const warpbench::Error& error);

protected:
    void showEvent(QShowEvent* event) override;

private:
    bool hasGpu() const;
    void listGpus();
    void refresh();

    GpuWatcher* m_watcher;
    QBoxLayout* m_layout;
    Banner* m_problem;
    QAbstractButton* m_askDoctor;
    QComboBox* m_chooser;
    Label* m_hint;
    QPushButton* m_start;
    QString m_obstacle;
    QString m_listedTarget;
    bool m_isBusy = false;
};

} // namespace warpbench::ui
