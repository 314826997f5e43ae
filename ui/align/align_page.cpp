#include "ui/align/align_page.h"

#include "core/align/digest.h"
#include "core/align/example.h"
#include "registry.h"
#include "ui/align/align_form.h"
#include "ui/align/result_view.h"

namespace warpbench::ui {

AlignPage::AlignPage(QWidget* parent) : Page(parent), m_form(new AlignForm)
{
    setStartView(m_form);
    connect(this, &Page::busyChanged, m_form, &AlignForm::setBusy);
    connect(m_form, &AlignForm::submitted, this, [this] { requestJob(m_form->options()); });
    connect(m_form, &AlignForm::exampleRequested, this, &AlignPage::runExample);
}

QString AlignPage::jobKind() const
{
    return align::jobKind;
}

void AlignPage::setJobHost(const JobHost& jobHost)
{
    m_form->setJobHost(jobHost);
}

void AlignPage::showRun(const QString& projectPath, const Run& run)
{
    const align::Settings settings = align::repeatedSettings(run);
    m_form->forgetOutput(align::Settings::fromJson(run.request.settings).outputPath);
    auto* result = new ResultView(projectPath, run);
    setResultView(result);
    connect(result, &ResultView::failed, this, &Page::failed);
    connect(result, &ResultView::editRequested, this, [this, settings] {
        m_form->setSettings(settings);
        emit startRequested();
    });
    connect(result, &ResultView::comparisonRequested, this, [this, both = settings]() mutable {
        both.compareDevices = true;
        if (both.device.kind == DeviceChoice::Kind::Cpu)
            both.device = {};
        emit jobRequested({jobKind(), both.toJson()}, false);
    });
}

void AlignPage::addFiles(const QStringList& paths)
{
    m_form->addFiles(paths);
    emit startRequested();
}

void AlignPage::runExample()
{
    try {
        emit jobRequested({jobKind(), align::writeExample().toJson()}, true);
    } catch (const Error& error) {
        emit failed(error);
    }
}

} // namespace warpbench::ui

warpbench::ui::Page* warpbench::align::Registration::makePage(ui::GpuWatcher* /*watcher*/)
{
    return new ui::AlignPage;
}
