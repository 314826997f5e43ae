#include "core/base/system.h"
#include "core/output/file_content.h"
#include "core/project/project.h"
#include "core/report/job_kind.h"
#include "core/trace/describe.h"
#include "core/trace/exchange/import.h"
#include "core/trace/trace_store.h"
#include "core/wine/bridge.h"
#include "registry.h"
#include "ui/trace/record_form.h"
#include "ui/trace/timeline_view.h"
#include "ui/trace/trace_view.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/page.h"
#include "ui/widgets/settings_form.h"

#include <QBuffer>
#include <QFileInfo>

namespace warpbench::ui {
namespace {

bool isProgram(const QString& path)
{
    // Windows goes by the name. Elsewhere a file of any sort can be marked as executable.
    const QFileInfo file(path);
    return wine::needsWine(path) ||
           (file.isFile() && file.isExecutable() && (isWindows || contentOf(path) == Content::Program));
}

class TracePage : public Page {
public:
    TracePage() : Page("Trace", trace::jobKind), m_form(new RecordForm)
    {
        setStartView(m_form);
        connect(this, &Page::busyChanged, m_form, &RecordForm::setBusy);
        connect(m_form, &RecordForm::stopRequested, this, &Page::finishRequested);
        connect(m_form, &RecordForm::filesChosen, this, [this](const QStringList& paths) {
            if (Project::isAt(paths.front()))
                emit projectChosen(paths.front());
            else
                importFiles(paths);
        });
        connect(m_form, &RecordForm::submitted, this, [this] {
            try {
                emit jobRequested(m_form->options().unmaskedRequest(), false);
            } catch (const Error& error) {
                emit failed(error);
            }
        });
    }

    void showRun(const QString& projectPath, const Run& run) override
    {
        const auto fill = [this, run] {
            m_form->setSettings(
                trace::Settings::fromJson(trace::Registration::kind().repetitionOf(run).request.settings));
        };
        auto* view = new TraceView(projectPath, run,
                                   run.request.settings.contains("command")
                                       ? makeChangeOptions(fill)
                                       : onClick(makeButton("New trace"), this, &Page::startRequested));
        connect(view, &TraceView::failed, this, &Page::failed);
        connect(view, &TraceView::doctorRequested, this,
                [this](const QString& errorText) { emit doctorRequested({ErrorCode::Failed, errorText}); });
        connect(view, &TraceView::captureRequested, this,
                [this](const Request& request) { emit jobRequested(request, false); });
        setResultView(view);
    }

    void setJobHost(const JobHost& jobHost) override { m_form->setJobHost(jobHost); }

    void showUpdate(const QJsonObject& content) override { m_form->showUpdate(content); }

    /// A Windows program only fills in the form.
    Claim claimOn(const QString& path) const override
    {
        if (isProgram(path))
            return Claim::Likely;
        if (!trace::isImportable(path))
            return Claim::None;
        return QFileInfo(path).isDir() || contentOf(path) == Content::OtherTrace ? Claim::Sure
                                                                                 : Claim::Likely;
    }

    void takeFiles(const QStringList& paths) override
    {
        if (isProgram(paths.front())) {
            m_form->setProgram(paths.front());
            emit startRequested();
        } else {
            importFiles(paths);
        }
    }

private:
    /// Adds another tool's trace to the project, or those of one job's ranks.
    void importFiles(const QStringList& paths)
    {
        emit jobRequested({jobKind(), trace::Settings::importing(paths).toJson()}, true);
    }

    RecordForm* m_form;
};

/// Its height follows its lanes.
RunPicture drawTimeline(const Project& project, const Run& run, int width, Anonymiser* anonymiser)
{
    trace::Trace trace = trace::loadTrace(project, run.id);
    if (trace.events.empty())
        return {};
    if (anonymiser)
        trace::anonymise(trace, *anonymiser);
    TimelineView view(std::make_shared<const OpenTrace>(std::move(trace)));
    view.setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    const QSize size(width, std::min(width / 2, view.fullHeight()));
    view.resize(size);
    QPixmap picture(2 * size);
    picture.setDevicePixelRatio(2);
    view.render(&picture);
    QBuffer buffer;
    picture.save(&buffer, "PNG");
    return {buffer.data(), size, "Timeline"};
}

} // namespace
} // namespace warpbench::ui

warpbench::ui::PageKind warpbench::trace::Registration::page()
{
    return {[](ui::GpuWatcher* /*watcher*/) -> ui::Page* { return new ui::TracePage; }, ui::drawTimeline,
            "Find why a program is slow",
            "Record its CUDA calls, or open traces from PyTorch, JAX or Nsight Systems"};
}
