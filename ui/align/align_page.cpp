#include "ui/align/align_page.h"

#include "core/align/digest.h"
#include "core/align/example.h"
#include "ui/align/align_form.h"
#include "ui/align/result_view.h"

namespace warpbench::ui {

AlignPage::AlignPage(QWidget* parent) : Page(parent), m_form(new AlignForm)
{
    setStartView(m_form);
    connect(this, &Page::busyChanged, m_form, &AlignForm::setBusy);
    connect(m_form, &AlignForm::submitted, this,
            [this] { emit jobRequested({jobKind(), m_form->settings().toJson()}, false); });
    connect(m_form, &AlignForm::exampleRequested, this, &AlignPage::runExample);
}

QString AlignPage::jobKind() const
{
    return align::jobKind;
}

void AlignPage::setVenue(const Venue& venue)
{
    m_form->setVenue(venue);
}

void AlignPage::showRun(const QString& projectPath, const Run& run)
{
    const align::Settings settings = align::Settings::fromJson(align::repetitionOf(run).request.settings);
    if (run.request.settings == m_form->settings().toJson())
        m_form->clearOutput();
    auto* result = new ResultView(projectPath, run);
    setResultView(result);
    connect(result, &ResultView::failed, this, &Page::failed);
    connect(result, &ResultView::editRequested, this, [this, settings] {
        m_form->setSettings(settings);
        emit startRequested();
    });
    connect(result, &ResultView::comparisonRequested, this, [this, both = settings]() mutable {
        both.compareDevices = true;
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
