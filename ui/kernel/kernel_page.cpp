#include "core/base/file_names.h"
#include "core/capture/program_run.h"
#include "core/kernel/capture/capture_file.h"
#include "core/kernel/describe.h"
#include "core/kernel/jobs.h"
#include "registry.h"
#include "ui/capture/capture_dialog.h"
#include "ui/device/gpu_watcher.h"
#include "ui/kernel/lab_view.h"
#include "ui/kernel/result_views.h"
#include "ui/widgets/clipboard.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/page.h"
#include "ui/widgets/question.h"

#include <QFileInfo>

namespace warpbench::ui {
namespace {

using kernel::Settings;

bool startHas(const QString& path, const char* text)
{
    return readFileStart(path, 1 << 16).contains(text);
}

QString capturePathOf(const Run& run)
{
    return run.request.settings[run.request.kind == capture::jobKind ? "output" : "capture"].toString();
}

class KernelPage : public Page {
public:
    explicit KernelPage(const QString& workerProgram)
        : Page("Kernels", kernel::jobKind, {capture::jobKind}), m_lab(new LabView(workerProgram))
    {
        setStartView(m_lab);
        connect(m_lab, &LabView::failed, this, &Page::failed);
        connect(m_lab, &LabView::fileChosen, this, &KernelPage::open);
        connect(m_lab, &LabView::submitted, this, &KernelPage::submit);
        connect(m_lab, &LabView::stopRequested, this, &Page::finishRequested);
        connect(m_lab, &LabView::captureRequested, this, [this] {
            askToCapture(this, {}, [this](const Request& request) { emit jobRequested(request, false); });
        });
        connect(this, &Page::busyChanged, this, [this] { m_lab->showCapturing({}); });
    }

    /// The run that has just been asked for is shown beside the editor, so that typing can go on.
    void showRun(const QString& /*projectPath*/, const Run& run) override
    {
        const bool isNewCapture = run.request.kind == capture::jobKind &&
                                  std::exchange(m_capturedCommand, {}) == run.request.settings["command"];
        if (isNewCapture && QFile::exists(capturePathOf(run))) {
            m_lab->replaceCaptured(capturePathOf(run));
        } else if (std::exchange(m_awaited, {}) != run.request.settings) {
            showWhole(run);
            return;
        }
        m_lab->showResult(makeRunSummary(
            run, onClick(makeButton("Show the whole run"), this, [this, run] { showWhole(run); })));
        showStart();
    }

    void showUpdate(const QJsonObject& content) override
    {
        if (content.contains("command"))
            m_capturedCommand = content["command"];
        if (!content.contains(capture::capturedNews))
            return;
        emit startRequested();
        m_lab->showCapturing(
            QString("The launch %1. The program goes on until it ends.")
                .arg(content[capture::capturedNews].toBool() ? "is captured" : "cannot be captured"));
    }

    Claim claimOn(const QString& path) const override
    {
        const QByteArray start = readFileStart(path, 1 << 16);
        const bool isOurs =
            QStringList{"cu", "cuh"}.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive) ||
            kernel::isCapture(path) || start.contains("// lab:") ||
            start.contains("\"ConfigurationSpace\"") || start.contains("\"tune_params_keys\"");
        return isOurs ? Claim::Sure : Claim::None;
    }

    void takeFiles(const QStringList& paths) override { open(paths.front()); }

private:
    void open(const QString& path)
    {
        emit startRequested();
        if (kernel::isCapture(path)) {
            ifTrusted(path, [this, path] {
                m_lab->replaceCaptured(path);
                m_lab->replay(path);
            });
        } else if (path.endsWith(".gz") ||
                   (path.endsWith(".json") && startHas(path, "\"tune_params_keys\""))) {
            emit jobRequested({kernel::jobKind, {{"subcommand", "tune"}, {"replay", path}}}, false);
        } else {
            m_lab->open(path);
        }
    }

    void submit(const Request& request)
    {
        ifTrusted(request.settings["capture"].toString(), [this, request] {
            m_ownSources << request.settings["sources"];
            m_awaited = request.settings["subcommand"] == "run" ? request.settings : QJsonObject();
            emit jobRequested(request, false);
        });
    }

    void ifTrusted(const QString& capturePath, const std::function<void()>& go)
    try {
        const std::optional capture =
            capturePath.isEmpty() ? std::nullopt : std::optional(kernel::readCapture(capturePath));
        if (!capture || isTrusted(*capture)) {
            go();
            return;
        }
        ask(this, questionAbout(*capture), QMessageBox::Yes, [capture = *capture, go](int answer) {
            if (answer != QMessageBox::Yes)
                return;
            trust(capture);
            go();
        });
    } catch (const Error& error) {
        emit failed(error);
    }

    void showWhole(const Run& run)
    {
        const Settings settings =
            run.request.kind == kernel::jobKind ? Settings::fromJson(run.request.settings) : Settings();
        const kernel::Lab lab = kernel::Lab::of(run);
        const kernel::Tuning& tuning = lab.tuning;
        QList<QWidget*> controls;
        if (const QString defines = toDefines(tuning); !defines.isEmpty())
            controls << onClick(makeButton("Copy the #defines"), this,
                                [defines] { copyToClipboard(defines); });
        if (!tuning.trials.isEmpty())
            controls << onClick(makeButton("Export…", "As T4, CSV or a header"), this,
                                [this, settings, tuning] { exportTuning(settings, tuning); });
        if (!settings.sources.isEmpty())
            controls << onClick(makeButton("Edit", "Put this run's source into the editor"), this,
                                [this, settings] { edit(settings); });
        if (lab.isReplay())
            controls << onClick(makeButton("Write a replacement"), this, [this, path = capturePathOf(run)] {
                emit startRequested();
                m_lab->replaceCaptured(path);
            });
        setResultView(makeKernelRunView(kernel::describe(run), tuning, settings,
                                        withDoctor(lab.release.counters.obstacle, controls)));
    }

    void exportTuning(const Settings& settings, const kernel::Tuning& tuning)
    {
        askWhereToSave(this, "Export the search", {"T4 (*.json)", "CSV (*.csv)", "Header (*.h)"}, "tuning",
                       [this, settings, tuning](const QString& path) {
                           Settings own = settings;
                           own.outputPath = path;
                           own.outputSuffix = QFileInfo(path).suffix();
                           own.isForced = true; // The dialog has asked.
                           try {
                               writeTuning(own, tuning);
                           } catch (const Error& error) {
                               emit failed(error);
                           }
                       });
    }

    void edit(const Settings& settings)
    {
        const auto go = [this, settings](int answer) {
            if (answer != QMessageBox::Yes)
                return;
            emit startRequested();
            m_lab->edit(settings);
        };
        if (m_ownSources.contains(encode(settings.sources)))
            go(QMessageBox::Yes);
        else
            ask(this,
                "The editor builds its source at once. This one comes from the project, and is under Source. "
                "Do you trust it?",
                QMessageBox::Yes, go);
    }

    LabView* m_lab;
    QList<QJsonValue> m_ownSources; ///< Of the jobs that this window has asked for.
    QJsonObject m_awaited;          ///< The settings of a run that is under way.
    QJsonValue m_capturedCommand;   ///< Of a capture that is.
};

} // namespace
} // namespace warpbench::ui

warpbench::ui::PageKind warpbench::kernel::Registration::page()
{
    return {[](ui::GpuWatcher* watcher) -> ui::Page* { return new ui::KernelPage(watcher->workerProgram()); },
            nullptr, "Write and tune a CUDA kernel",
            "Build it as you type, check and time it, and find its best parameters"};
}
