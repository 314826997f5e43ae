#pragma once

#include "core/genome/call/breakpoint_list.h"
#include "ui/widgets/background_task.h"

#include <QWidget>

namespace warpbench::ui {

/// The inversions, other rearrangements and long indels of a gapped run.
class BreakpointView : public QWidget {
    Q_OBJECT

public:
    BreakpointView(std::shared_ptr<const genome::Alignment> alignment, QString title,
                   QWidget* parent = nullptr);

signals:
    void plotRequested(std::size_t match);
    void failed(const warpbench::Error& error);

private:
    QWidget* buildList();
    QVariantList cellsOf(const genome::BreakpointRow& row) const;
    void save(const QString& path);

    std::shared_ptr<const genome::Alignment> m_alignment;
    QString m_title;
    std::vector<genome::BreakpointRow> m_rows;
    QWidget* m_content;
    BackgroundTask m_task;
};

} // namespace warpbench::ui
