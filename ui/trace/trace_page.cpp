#include "ui/trace/trace_page.h"

#include "core/project/project.h"
#include "registry.h"
#include "ui/trace/record_form.h"
#include "ui/trace/trace_view.h"

namespace warpbench::ui {

TracePage::TracePage(QWidget* parent) : Page(parent), m_form(new RecordForm)
{
    setStartView(m_form);
    connect(this, &Page::busyChanged, m_form, &RecordForm::setBusy);
    connect(m_form, &RecordForm::stopRequested, this, &Page::finishRequested);
    connect(m_form, &RecordForm::fileChosen, this, [this](const QString& path) {
        if (Project::isAt(path))
            emit projectChosen(path);
        else
            importFile(path);
    });
    connect(m_form, &RecordForm::submitted, this, [this] { requestJob(m_form->options()); });
}

QString TracePage::jobKind() const
{
    return trace::jobKind;
}

void TracePage::setJobHost(const JobHost& jobHost)
{
    m_form->setJobHost(jobHost);
}

void TracePage::showRun(const QString& projectPath, const Run& run)
{
    auto* view = new TraceView(projectPath, run);
    connect(view, &TraceView::startRequested, this, &Page::startRequested);
    connect(view, &TraceView::failed, this, &Page::failed);
    connect(view, &TraceView::doctorRequested, this,
            [this](const QString& errorText) { emit doctorRequested({ErrorCode::Failed, errorText}); });
    setResultView(view);
}

void TracePage::showUpdate(const QJsonObject& content)
{
    m_form->showUpdate(content);
}

void TracePage::offerProgram(const QString& path)
{
    m_form->setProgram(path);
    emit startRequested();
}

void TracePage::importFile(const QString& path)
{
    trace::Settings settings;
    settings.importPath = path;
    emit jobRequested({jobKind(), settings.toJson()}, true);
}

} // namespace warpbench::ui

warpbench::ui::Page* warpbench::trace::Registration::makePage(ui::GpuWatcher* /*watcher*/)
{
    return new ui::TracePage;
}
