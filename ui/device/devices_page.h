#pragma once

#include "ui/widgets/page.h"

namespace warpbench::ui {

class GpuWatcher;

class DevicesPage : public Page {
    Q_OBJECT

public:
    explicit DevicesPage(GpuWatcher* watcher, QWidget* parent = nullptr);

    QString title() const override { return "Devices"; }
    QString jobKind() const override;
    void showRun(const QString& projectPath, const Run& run) override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();
    QWidget* makeLiveView();
    QWidget* makeEmptyView();
    QList<QWidget*> makeSaveButtons();
    void askWhatToRecord();

    GpuWatcher* m_watcher;
    QWidget* m_start;
    QWidget* m_content = nullptr;
};

} // namespace warpbench::ui
