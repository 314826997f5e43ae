#include "ui/window/page_stack.h"

#include "core/base/units.h"
#include "core/kinds/kinds.h"
#include "core/kinds/nodes/survey.h"
#include "core/kinds/report_order.h"
#include "core/project/project.h"
#include "ui/report/run_view.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/page.h"
#include "ui/window/open_project.h"

#include <QPushButton>
#include <QStackedLayout>
#include <QStackedWidget>

namespace warpbench::ui {

PageStack::PageStack(OpenProject& project, Sidebar& sidebar)
    : m_project(project),
      m_sidebar(sidebar),
      m_note(new Banner),
      m_stack(new QStackedWidget),
      m_task([this](const Error& error) { showFailure(error); })
{
    m_note->setObjectName("note");
    layOut(this, {m_note, {makeScrollingIfCramped(m_stack), 1}});
    fitToCurrent(qobject_cast<QStackedLayout*>(m_stack->layout()));

    connect(&sidebar, &Sidebar::pageSelected, this, &PageStack::showPage);
    connect(&sidebar, &Sidebar::runSelected, this, &PageStack::showRun);
    connect(&project, &OpenProject::changed, this, &PageStack::followProject);
    connect(&project, &OpenProject::replaced, this, [this] {
        m_shownRuns.clear();
        m_sidebar.clearSearch();
        followProject();
        showNewestRun();
    });
    followProject();
}

void PageStack::addPage(Page* page)
{
    const int index = m_stack->addWidget(page);
    m_pages << page;
    m_sidebar.addPage(page->title(), page->jobKind());
    if (index > 0)
        page->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    connect(page, &Page::startRequested, this, [this, index] { m_sidebar.selectPage(index); });
}

Page* PageStack::pageFor(const QString& jobKind) const
{
    const auto page = std::ranges::find_if(m_pages, [&](const Page* one) { return one->shows(jobKind); });
    if (page == m_pages.end())
        throw InputError(QString("This version of Warpbench cannot show '%1' runs.").arg(jobKind));
    return *page;
}

/// Of equal claims, the page on show wins, and then the later page.
Page* PageStack::pageClaiming(const QString& path) const
{
    Page* best = nullptr;
    std::pair strongest(Page::Claim::IfOnShow, true);
    for (Page* page : m_pages) {
        if (const std::pair claim(page->claimOn(path), page->isVisible()); claim >= strongest)
            std::tie(best, strongest) = std::tie(page, claim);
    }
    return best;
}

void PageStack::showPage(int index)
{
    emit moving(m_pages[index]);
    m_task.cancel();
    m_pages[index]->showStart();
    showView(m_pages[index], {});
}

void PageStack::showRun(qint64 id)
{
    emit moving(nullptr);
    m_task.start([path = m_project.path(),
                  id](const std::stop_token& /*stop*/) { return masked(Project::open(path).run(id)); },
                 [this](const Run& run) {
                     try {
                         if (run.request.kind == nodes::runKind) {
                             showView(keep(makeRunView(describe(run), {})), {run});
                             return;
                         }
                         Page* page = pageFor(run.request.kind);
                         page->showRun(m_project.path(), run);
                         showView(page, {run});
                     } catch (const Error& error) {
                         showFailure(error);
                     }
                 });
}

void PageStack::showNewestRun()
{
    if (m_project.runs().isEmpty())
        m_sidebar.selectPage(m_lastPage);
    else
        m_sidebar.selectRuns({m_project.runs().back().id});
}

void PageStack::showComparison(const ComparedRuns& sides)
{
    m_sidebar.selectRuns(sides.earlier + sides.later);
    emit moving(nullptr);
    m_task.start(
        [order = ReportOrder{{m_project.path(), sides.later}, {m_project.path(), sides.earlier}, {}}](
            const std::stop_token& /*stop*/) { return order.comparison(); },
        [this, sides](const Comparison& comparison) {
            QPushButton* swap = onClick(makeButton("Swap", "Take the other side as before"), this,
                                        [this, sides] { showComparison({sides.later, sides.earlier}); });
            QList<Run> runs;
            for (const DigestedRun& one : comparison.before + comparison.after)
                runs << one.run;
            showView(keep(makeRunView(describe(comparison), {swap})), runs, sides);
        });
}

/// What was on show would pass for what could not be shown.
void PageStack::showFailure(const Error& error)
{
    showView(keep(new QWidget), {});
    emit failed(error);
}

void PageStack::showAgain()
{
    if (m_shownSides)
        showComparison(*m_shownSides);
    else if (!m_shownRuns.isEmpty())
        showRun(m_shownRuns.front().id);
}

/// Takes a view that is no page's, in place of the last such.
QWidget* PageStack::keep(QWidget* view)
{
    m_stack->setCurrentIndex(m_stack->addWidget(view));
    if (QWidget* last = std::exchange(m_otherView, view)) {
        m_stack->removeWidget(last);
        last->deleteLater();
    }
    return view;
}

void PageStack::showView(QWidget* view, const QList<Run>& runs, const std::optional<ComparedRuns>& sides)
{
    constexpr qsizetype maxNoteLetters = 400;
    m_stack->setCurrentWidget(view);
    if (view != m_otherView)
        m_lastPage = m_stack->currentIndex();
    m_shownRuns = runs;
    m_shownSides = sides;
    emit comparisonChanged(sides);
    if (runs.isEmpty() || runs.back().note.isEmpty())
        m_note->hide();
    else
        m_note->showMessage(Banner::Severity::Note, elided(runs.back().note.simplified(), maxNoteLetters),
                            QString("On run %1").arg(runs.back().id));
}

void PageStack::followProject()
{
    m_sidebar.setRuns(m_project.runs());
    for (const Run& shown : QList(m_shownRuns)) {
        const auto run = std::ranges::find(m_project.runs(), shown.id, &Run::id);
        if (run == m_project.runs().end()) {
            m_sidebar.selectPage(m_lastPage);
            return;
        }
        if (const Run listed = masked(*run); listed.name != shown.name || listed.note != shown.note)
            showAgain();
    }
}

} // namespace warpbench::ui
