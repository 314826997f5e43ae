#include "core/align/settings.h"
#include "core/base/file_names.h"
#include "registry.h"
#include "ui/align/align_form.h"
#include "ui/align/plot_export.h"
#include "ui/align/result_view.h"
#include "ui/widgets/page.h"

namespace warpbench::ui {
namespace {

class AlignPage : public Page {
public:
    AlignPage() : Page("Align", align::jobKind), m_form(new AlignForm)
    {
        setStartView(m_form);
        connect(this, &Page::busyChanged, m_form, &AlignForm::setBusy);
        connect(m_form, &AlignForm::submitted, this, [this] { requestJob(m_form->options()); });
        connect(m_form, &AlignForm::exampleRequested, this, &AlignPage::runExample);
    }

    void showRun(const QString& projectPath, const Run& run) override
    {
        const align::Settings settings = align::repeatedSettings(run);
        const align::Settings saved = align::Settings::fromJson(run.request.settings);
        m_form->forgetOutput(saved.outputPath);
        auto* result =
            new ResultView(projectPath, run, makeChangeOptions([this, edited = settings, saved]() mutable {
                               edited.format = saved.format;
                               edited.outputPath = saved.outputPath.isEmpty() || saved.outputPath == "-"
                                                       ? QString()
                                                       : nextFreePath(saved.outputPath);
                               m_form->setSettings(edited);
                           }));
        setResultView(result);
        connect(result, &ResultView::failed, this, &Page::failed);
        connect(result, &ResultView::comparisonRequested, this, [this, both = settings]() mutable {
            both.compareDevices = true;
            if (both.device.kind == DeviceChoice::Kind::Cpu)
                both.device = {};
            emit jobRequested({jobKind(), both.toJson()}, false);
        });
    }

    void setJobHost(const JobHost& jobHost) override { m_form->setJobHost(jobHost); }

    bool takeFiles(const QStringList& paths) override
    {
        m_form->addFiles(paths);
        emit startRequested();
        return true;
    }

    void runExample() override
    {
        try {
            emit jobRequested({jobKind(), align::writeExample().toJson()}, true);
        } catch (const Error& error) {
            emit failed(error);
        }
    }

private:
    AlignForm* m_form;
};

} // namespace
} // namespace warpbench::ui

warpbench::ui::PageKind warpbench::align::Registration::page()
{
    return {[](ui::GpuWatcher* /*watcher*/) -> ui::Page* { return new ui::AlignPage; }, ui::drawDotPlot};
}
