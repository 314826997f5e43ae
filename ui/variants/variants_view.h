#pragma once

#include "core/variants/place_finder.h"
#include "ui/widgets/background_task.h"
#include "ui/widgets/forward.h"

#include <QWidget>

namespace warpbench::ui {

class BaseView;
class MatchExplorer;

/// A run of variants: its answer, its plots and its tables. Whatever is chosen in those is shown base by
/// base.
class VariantsView : public QWidget {
    Q_OBJECT

public:
    VariantsView(QString projectPath, Run run, QWidget* changeOptions);

signals:
    void failed(const warpbench::Error& error);

private:
    QWidget* buildExport();
    QWidget* buildOverview();
    void showAlignments(const std::shared_ptr<const align::MatchSet>& set);
    void loadGenes();
    void showPlace(const variants::Rows::Place& place);

    QString m_projectPath;
    Run m_run;
    variants::Calls m_calls;
    std::shared_ptr<const variants::PlaceFinder> m_places;
    MatchExplorer* m_explorer;
    QWidget* m_overview;
    QBoxLayout* m_layout;
    BaseView* m_bases = nullptr;
    BackgroundTask m_geneTask;
    BackgroundTask m_exportTask;
};

} // namespace warpbench::ui
