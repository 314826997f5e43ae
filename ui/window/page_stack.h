#pragma once

#include "core/job/run.h"
#include "ui/widgets/background_task.h"
#include "ui/window/sidebar.h"

#include <QWidget>

namespace warpbench::ui {

class Banner;
class OpenProject;
class Page;

/// Shows what is chosen in the sidebar: a page, a run on its page, or a comparison. It follows the project,
/// whose runs may be renamed or deleted, here or by another program.
class PageStack : public QWidget {
    Q_OBJECT

public:
    PageStack(OpenProject& project, Sidebar& sidebar);

    void addPage(Page* page);
    const QList<Page*>& pages() const { return m_pages; }

    /// The last that was on show, with its start view or a run.
    int lastPage() const { return m_lastPage; }

    /// Throws for a kind that no page shows.
    Page* pageFor(const QString& jobKind) const;

    /// Null if no page would take that file.
    Page* pageClaiming(const QString& path) const;

    void showNewestRun();
    void showComparison(const ComparedRuns& sides);

    /// Makes the view afresh.
    void showAgain();

signals:
    /// Something else is about to be shown: a page's start view, or with null a run or a comparison.
    void moving(const warpbench::ui::Page* page);
    void comparisonChanged(const std::optional<warpbench::ui::ComparedRuns>& sides);
    void failed(const warpbench::Error& error);

private:
    void showPage(int index);
    void showRun(qint64 id);
    void showFailure(const Error& error);
    void showView(QWidget* view, const QList<Run>& runs,
                  const std::optional<ComparedRuns>& sides = std::nullopt);
    QWidget* keep(QWidget* view);
    void followProject();

    OpenProject& m_project;
    Sidebar& m_sidebar;
    Banner* m_note;
    QStackedWidget* m_stack;
    QList<Page*> m_pages;
    int m_lastPage = 0;
    QWidget* m_otherView = nullptr; ///< A comparison, a run on many nodes, or a blank after a failure.
    QList<Run> m_shownRuns;         ///< As they were when their view was made.
    std::optional<ComparedRuns> m_shownSides;
    BackgroundTask m_task;
};

} // namespace warpbench::ui
