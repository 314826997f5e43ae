#pragma once

#include "core/base/error.h"
#include "core/job/run.h"
#include "ui/widgets/forward.h"
#include "ui/widgets/job_host.h"

#include <QWidget>

namespace warpbench {
class Anonymiser;
class Project;
} // namespace warpbench

namespace warpbench::ui {

class GpuWatcher;
class SettingsForm;

/// One capability's part of the window: a place to start its jobs, and a view of their runs.
class Page : public QWidget {
    Q_OBJECT

public:
    Page(QString title, QString jobKind, QStringList otherKinds = {});

    const QString& title() const { return m_title; }

    /// The kind of run that it mainly shows.
    const QString& jobKind() const { return m_jobKind; }
    bool shows(const QString& kind) const { return kind == m_jobKind || m_otherKinds.contains(kind); }

    void showStart() { setResultView(nullptr); }

    /// Throws if the run makes no sense.
    virtual void showRun(const QString& projectPath, const Run& run) = 0;

    /// Takes what a running job of its kind has published.
    virtual void showUpdate(const QJsonObject& /*content*/) {}

    virtual void setJobHost(const JobHost& /*jobHost*/) {}

    /// How surely a file is for this page. The page with the strongest claim on the first dropped file takes
    /// all.
    enum class Claim : std::uint8_t { None, IfOnShow, Likely, Sure };
    virtual Claim claimOn(const QString& /*path*/) const { return Claim::None; }
    virtual void takeFiles(const QStringList& /*paths*/) {}

    // Every page is told of these, and one acts.
    virtual void diagnose(const Error& /*error*/) {}
    virtual void runExample() {}

    /// Whether a job is running. It is false for a moment between one and the next.
    void setBusy(bool isBusy);
    bool isBusy() const { return m_isBusy; }

signals:
    /// The run of an example, or of an import, is not worth a question about saving it.
    void jobRequested(const warpbench::Request& request, bool isExample);
    void localJobRequested(const warpbench::Request& request); ///< Whichever host is chosen.
    void projectChosen(const QString& path);                   ///< Only the window can open one.
    void startRequested();
    void finishRequested();
    void failed(const warpbench::Error& error);
    void doctorRequested(const warpbench::Error& error);
    void busyChanged(bool isBusy);

protected:
    void keyPressEvent(QKeyEvent* event) override;

    void setStartView(QWidget* view);

    /// Asks for the form's job, or reports what is wrong with it.
    void requestJob(const SettingsForm& form);

    /// Shows `view` in place of the last one, which it deletes. Null shows the start view.
    void setResultView(QWidget* view);

    /// A button that has the start view filled in, and shows it.
    QWidget* makeChangeOptions(const std::function<void()>& fill);

    /// Puts a button that leads to the doctor before the controls of a run that met an error.
    QList<QWidget*> withDoctor(const QString& errorText, QList<QWidget*> controls);

private:
    QString m_title;
    QString m_jobKind;
    QStringList m_otherKinds;
    QStackedLayout* m_stack;
    QWidget* m_result = nullptr;
    bool m_isBusy = false;
};

/// A run's own plot, as a report has it. Without bytes there is nothing to show.
struct RunPicture {
    QByteArray png;
    QSize size;
    QString description;
};

/// What a kind of job gives the window.
struct PageKind {
    Page* (*make)(GpuWatcher*); ///< Null if another kind's page shows it.
    RunPicture (*draw)(const Project&, const Run&, int width, Anonymiser*) = nullptr; ///< That may be null.
    const char* task = nullptr; ///< What a person comes to that page to do, for the start page.
    const char* taskDetail = nullptr;
};

} // namespace warpbench::ui
