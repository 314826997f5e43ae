#pragma once

#include "core/align/result/match_set.h"
#include "core/genome/call/breakpoints.h"
#include "ui/widgets/background_task.h"

#include <QWidget>

namespace warpbench::ui {

/// The inversions, other rearrangements and long indels of a gapped run.
class BreakpointView : public QWidget {
    Q_OBJECT

public:
    BreakpointView(std::shared_ptr<const align::MatchSet> set, QString title);

signals:
    void plotRequested(std::size_t match);
    void failed(const warpbench::Error& error);

private:
    QWidget* buildList();
    QVariantList cellsOf(const genome::Breakpoint& row) const;
    void save(const QString& path);

    std::shared_ptr<const align::MatchSet> m_set;
    QString m_title;
    std::vector<genome::Breakpoint> m_rows;
    QWidget* m_content;
    BackgroundTask m_task;
};

} // namespace warpbench::ui
