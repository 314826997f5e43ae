#pragma once

#include "core/base/error.h"
#include "core/report/description.h"

#include <QWidget>

namespace warpbench::ui {

class MatchExplorer;
class TabCard;

/// One saved alignment: its summary, over tabs with the plots and the table.
class ResultView : public QWidget {
    Q_OBJECT

public:
    ResultView(const QString& projectPath, const Run& run, QWidget* changeOptions);

signals:
    void comparisonRequested();
    void failed(const warpbench::Error& error);

private:
    QWidget* buildTabs(const QString& projectPath, const Run& run, const Description& description) const;
    void addGappedTabs(TabCard& tabs, MatchExplorer& explorer, const QString& title) const;
};

} // namespace warpbench::ui
