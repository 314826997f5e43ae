#pragma once

#include "core/align/view/plot_layout.h"
#include "core/job/run.h"
#include "ui/widgets/background_task.h"

#include <QStackedWidget>

class QCheckBox;
class QLabel;

namespace warpbench::ui {

class DotPlot;
class MatchTable;

/// A run's dot plot and its match table, tied together. It loads the matches in the background.
class MatchExplorer : public QStackedWidget {
    Q_OBJECT

public:
    MatchExplorer(const QString& projectPath, const Run& run, QWidget* parent = nullptr);

signals:
    void loaded(const std::shared_ptr<const warpbench::align::Alignment>& alignment);
    void loadingFailed(const QString& message);
    void failed(const warpbench::Error& error);

private:
    void showAlignment(std::shared_ptr<const align::Alignment> alignment);
    QWidget* buildBaseView(MatchTable& table);
    QLayout* buildToolRow();
    void layOut();
    void savePlot(const QString& path);

    QString m_title;
    QLabel* m_placeholder;
    DotPlot* m_plot = nullptr;
    QCheckBox* m_sortContigs = nullptr;
    QCheckBox* m_hideUnmatched = nullptr;
    std::shared_ptr<const align::Alignment> m_alignment;
    std::shared_ptr<const align::PlotLayout> m_layout;
    BackgroundTask m_task;
    BackgroundTask m_exportTask;
};

} // namespace warpbench::ui
