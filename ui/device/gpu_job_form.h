#pragma once

#include "core/base/error.h"
#include "ui/widgets/forward.h"

#include <QJsonValue>
#include <QWidget>

#include <optional>

namespace warpbench::ui {

class Banner;
class GpuWatcher;
class Label;

/// The frame of a form whose job needs one GPU: it offers those that are usable, or says why none is.
class GpuJobForm : public QWidget {
    Q_OBJECT

public:
    GpuJobForm(GpuWatcher* watcher, QWidget* header, QWidget* options, const QString& action);

    /// Without a value while there is no usable GPU, and if Slurm is to choose.
    std::optional<int> gpuIndex() const;

    /// As a job's setting for the device has it.
    QJsonValue deviceValue() const;
    void choose(std::optional<int> gpuIndex);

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
