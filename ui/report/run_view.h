#pragma once

#include "core/report/description.h"
#include "ui/widgets/forward.h"

namespace warpbench::ui {

struct RunTab {
    QString title;
    QWidget* content;
};

/// Without a parent, it would show as a window of its own.
QWidget* makeVerdict(const Verdict& verdict, QWidget* parent);
QWidget* makeTimingTab(const QList<Timeline>& timelines);

/// Shows a run or a comparison by its description alone: the verdict and figures, then a tab for each topic.
QWidget* makeRunView(const Description& description, const QList<QWidget*>& controls,
                     const QList<RunTab>& firstTabs = {}, const QList<RunTab>& lastTabs = {});

} // namespace warpbench::ui
