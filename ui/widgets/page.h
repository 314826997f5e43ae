#pragma once

#include "core/base/error.h"
#include "core/job/run.h"

#include <QWidget>

namespace warpbench::ui {

/// One capability's part of the window: a place to start its jobs, and a view of their runs.
class Page : public QWidget {
    Q_OBJECT

public:
    using QWidget::QWidget;

    virtual QString title() const = 0;

    /// The kind of run that it shows.
    virtual QString jobKind() const = 0;

    virtual void showStart() = 0;

    /// Throws if the run makes no sense.
    virtual void showRun(const QString& projectPath, const Run& run) = 0;

    /// While the window is busy, no job can be started.
    virtual void setBusy(bool isBusy) = 0;

signals:
    /// The run of an example is not worth a question about saving it.
    void jobRequested(const warpbench::Request& request, bool isExample);
    void startRequested();
    void failed(const warpbench::Error& error);
};

} // namespace warpbench::ui
