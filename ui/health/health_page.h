#pragma once

#include "core/device/reading.h"
#include "ui/widgets/page.h"

namespace warpbench::ui {

class ChartGrid;
class GpuJobForm;
class GpuWatcher;

class HealthPage : public Page {
    Q_OBJECT

public:
    explicit HealthPage(GpuWatcher* watcher, QWidget* parent = nullptr);

    QString title() const override { return "Health"; }
    QString jobKind() const override;
    void showRun(const QString& projectPath, const Run& run) override;
    void showUpdate(const QJsonObject& content) override;

private:
    QWidget* buildOptions();

    SettingsForm* m_options;
    double m_durationSeconds = 0; ///< Of the test that was last asked for.
    GpuJobForm* m_form;
    QWidget* m_live = nullptr; ///< The plots of the test that is running.
    ChartGrid* m_charts = nullptr;
    QList<device::Reading> m_readings;
};

} // namespace warpbench::ui
