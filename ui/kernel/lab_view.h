#pragma once

#include "core/job/worker_process.h"
#include "core/kernel/settings.h"
#include "ui/widgets/background_task.h"

#include <QWidget>

#include <functional>

namespace warpbench::ui {

class Banner;
class Label;
class ListingView;
class SettingsForm;
class SourceDocument;
class SourceEditor;
class TabCard;

/// The editor, and beside it what its text builds to. It builds in a worker of its own, whose runs are not
/// saved.
class LabView : public QWidget {
    Q_OBJECT

public:
    explicit LabView(const QString& workerProgram);

    // These first ask about any unsaved text.
    void open(const QString& path);
    void edit(const kernel::Settings& saved);
    void replaceCaptured(const QString& capturePath); ///< Starts from its skeleton.

    /// Asks for a run of its own kernel, with the options under Launch.
    void replay(const QString& capturePath);

    /// While a program runs for a capture. A null text takes it away.
    void showCapturing(const QString& text);

    /// It takes the widget.
    void showResult(QWidget* summary);

signals:
    void submitted(const warpbench::Request& request);
    void fileChosen(const QString& path);
    void captureRequested();
    void stopRequested();
    void failed(const warpbench::Error& error);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* buildHeader();
    QWidget* buildSide();
    kernel::Settings settingsFor(const QString& subcommand);
    void submit(const QString& subcommand);
    void openExample(const QString& name);
    void afterSaving(const std::function<void()>& next);
    void save(const std::function<void()>& next);
    void reporting(const std::function<void()>& action);
    void refresh();
    void build();
    void followCapture(const QString& path);
    void forgetSavedRun();
    void showBuild(const QJsonObject& content);
    void showBuildError(const Error& error);

    QString m_subcommand = "run"; ///< Whose settings the form gives.
    SourceEditor* m_editor;
    SourceDocument* m_document;
    SettingsForm* m_form;
    Label* m_state;
    Banner* m_conflict;
    Banner* m_capturing;
    TabCard* m_tabs;
    QWidget* m_build;
    QWidget* m_result;
    ListingView* m_ptx;
    ListingView* m_sass;
    ListingView* m_original = nullptr; ///< The SASS of a captured kernel, once there has been one.
    QWidget* m_replay = nullptr;
    QString m_shownCapture;
    BackgroundTask m_disassembly;
    int m_resultTab = 0;
    WorkerProcess m_builder;
    QTimer m_pause;
    QJsonObject m_built;                   ///< The settings of the last build that was started.
    QString m_architecture;                ///< The first build's, so that later ones need not ask the driver.
    QMap<QString, QString> m_savedSources; ///< Of a run that is being edited, which needs no files.
    QHash<QString, QString> m_savedPaths;  ///< Of its arrays and its capture, by their names in the source.
    QString m_savedCapture;                ///< One that its source does not name.
};

} // namespace warpbench::ui
