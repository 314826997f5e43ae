#pragma once

#include "core/align/view/plot_layout.h"
#include "core/job/run.h"
#include "ui/widgets/background_task.h"
#include "ui/widgets/forward.h"

#include <QStackedWidget>

namespace warpbench::ui {

class BaseView;
class DotPlot;
class MatchTable;

/// A run's dot plot and its match table, tied together. It loads the matches in the background.
class MatchExplorer : public QStackedWidget {
    Q_OBJECT

public:
    MatchExplorer(const QString& projectPath, const Run& run);

    /// Once it has loaded: selects a match, and zooms to it.
    void showMatch(std::size_t match);

    /// These two are there once it has loaded. A run that has no edits has no bases.
    DotPlot* plot() const { return m_plot; }
    BaseView* bases() const { return m_bases; }

signals:
    void loaded(const std::shared_ptr<const warpbench::align::MatchSet>& set);
    void loadingFailed(const QString& message);
    void failed(const warpbench::Error& error);

private:
    void showMatches(std::shared_ptr<const align::MatchSet> set);
    QLayout* buildToolRow();
    /// Returns why not, if it cannot.
    QString goTo(const QString& text);
    void zoomTo(std::size_t match);
    void arrange(std::optional<align::Region> view = std::nullopt);
    void savePlot(const QString& path);

    QString m_title;
    QLabel* m_placeholder;
    DotPlot* m_plot = nullptr;
    MatchTable* m_table = nullptr;
    BaseView* m_bases = nullptr;
    QCheckBox* m_sortContigs = nullptr;
    QCheckBox* m_hideUnmatched = nullptr;
    QCheckBox* m_byStrand = nullptr;
    std::shared_ptr<const align::MatchSet> m_set;
    std::shared_ptr<const align::PlotLayout> m_layout;
    BackgroundTask m_task;
    BackgroundTask m_exportTask;
};

} // namespace warpbench::ui
