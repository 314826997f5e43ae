#pragma once

#include "core/remote/submission.h"
#include "ui/widgets/background_task.h"

#include <QTimer>

namespace warpbench {
class UntitledFile;
}

namespace warpbench::ui {

/// The project in the window. An untitled one is a file too, so workers treat all alike and a crash loses
/// nothing. Whatever touches the file is done in the background, in the order asked. If a step fails, all
/// stays as it was.
class OpenProject : public QObject {
    Q_OBJECT

public:
    using Done = std::function<void()>;

    explicit OpenProject(QObject* parent = nullptr);

    const QString& path() const { return m_path; }
    QString title() const;
    bool isUntitled() const { return m_untitled != nullptr; }
    const QList<Run>& runs() const { return m_runs; }
    const QList<remote::Submission>& submissions() const { return m_submissions; }

    /// Whether it is untitled, and holds something that is nowhere else.
    bool isUnsaved() const
    {
        return isUntitled() && ((m_hasChanges && !m_runs.isEmpty()) || !m_submissions.isEmpty());
    }
    void markChanged();

    /// Before a change that a crash must not lose.
    void protect();

    bool isReadOnly() const;

    /// While it is, nothing more may be asked of it, since path() may be about to change.
    bool isBusy() const;
    bool isIdle() const { return m_steps.isEmpty(); }

    void startUntitled();
    void open(const QString& path, const Done& done);

    /// As an untitled project, so that new runs leave the file alone. `path` may be a resource.
    void openCopy(const QString& path, const QString& title);
    void saveAs(const QString& path, const Done& done);

    /// It also does this by itself, when another program has changed the file.
    void reload(const Done& done)
    {
        enqueue({[] {}, {}, done});
    }

    void annotate(qint64 id, const QString& name, const QString& note);
    void copyRuns(const QList<qint64>& ids, const QString& target, const Done& done);
    void forget(const remote::Submission& submission);
    void recover(const QStringList& files, const Done& done);

    /// Deletions can be undone, the last first, until the project is left.
    void deleteRuns(const QList<qint64>& ids, const Done& done);
    bool canUndo() const { return !m_deletions.isEmpty(); }
    void undoDeletion(const std::function<void(const QList<qint64>&)>& done);

signals:
    void busyChanged();
    void replaced(); ///< By another project.
    void changed();  ///< In its runs, its name or whether it is saved.
    void failed(const warpbench::Error& error);

private:
    struct Step {
        Done work;
        QString pathAfter; ///< Given only by a step that keeps the project busy.
        Done done;
    };

    struct Deletion {
        QList<qint64> ids;
        std::shared_ptr<UntitledFile> file;
    };

    void enqueue(const Step& step);
    void startNextStep();
    void becomeAnother(std::shared_ptr<UntitledFile> untitled, const QString& title);

    QString m_path;
    QString m_untitledName;
    std::shared_ptr<UntitledFile> m_untitled;
    bool m_hasChanges = false;
    QList<Run> m_runs;
    QList<remote::Submission> m_submissions;
    QString m_stamp; ///< Of the file, from just before its runs were read.
    QList<Deletion> m_deletions;
    QList<Step> m_steps; ///< The first is being done.
    BackgroundTask m_task;
    QTimer m_poll;
};

} // namespace warpbench::ui
