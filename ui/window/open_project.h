#pragma once

#include "core/job/run.h"
#include "ui/widgets/background_task.h"

#include <QTemporaryDir>

namespace warpbench::ui {

/// The project in the window. An untitled one is a file in a temporary folder, so workers treat all alike.
/// Its file is read and copied in the background.
class OpenProject : public QObject {
    Q_OBJECT

public:
    explicit OpenProject(QObject* parent = nullptr);

    const QString& path() const { return m_path; }
    QString title() const;
    bool isUntitled() const { return m_isUntitled; }
    bool isBusy() const { return m_task.isRunning(); }
    const QList<Run>& runs() const { return m_runs; }

    void startUntitled();

    // If one of these fails, the project stays as it was.
    void open(const QString& path);
    void openCopy(const QString& path); ///< As an untitled project, so that new runs leave the file alone.
    void saveAs(const QString& path);
    void reload(qint64 runToShow);

    /// Loads a run with its bulk. A newer request, or forgetRun(), drops the answer to this one.
    void loadRun(qint64 id, const std::function<void(const Run&)>& loaded);
    void forgetRun() { m_runTask.cancel(); }

signals:
    void busyChanged();

    /// `runToShow` is 0 if there is none.
    void changed(qint64 runToShow);
    void saved();
    void failed(const warpbench::Error& error);

private:
    void load(const QString& path, const std::function<void()>& prepare, const std::function<void()>& done);
    QString nextUntitledPath();
    qint64 newestRun() const { return m_runs.isEmpty() ? 0 : m_runs.back().id; }

    QTemporaryDir m_scratch;
    int m_untitledCount = 0;
    QString m_path;
    bool m_isUntitled = true;
    QList<Run> m_runs;
    BackgroundTask m_task;
    BackgroundTask m_runTask;
};

} // namespace warpbench::ui
