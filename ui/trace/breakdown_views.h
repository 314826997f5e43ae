#pragma once

// The tabs that show a trace by step, operator and rank. Each leads on to the timeline.

#include "core/trace/analysis/advice.h"
#include "core/trace/structure/breakdown.h"
#include "ui/widgets/table_view.h"

namespace warpbench::ui {

using ShowExample = std::function<void(const trace::Advice&)>;

/// Calls `chosen`, if there is one, with the number of a row that is clicked or entered.
TableView* makeTable(const Table& table, TableView::Form form, const std::function<void(int)>& chosen = {});

/// Each piece of advice with its evidence, and a button that calls `show` with it.
QWidget* makeAdviceView(const QList<trace::Advice>& advice, const ShowExample& show);

/// The typical step, what is most worth doing about it, and then every step.
QWidget* makeStepView(const trace::Breakdown& breakdown, const QList<trace::Advice>& advice,
                      const ShowExample& show, const std::function<void(const trace::StepTotal&)>& choose);

QWidget* makeOperatorView(const trace::Breakdown& breakdown,
                          const std::function<void(const trace::Cost&)>& choose);

QWidget* makeModuleView(const trace::Breakdown& breakdown);

QWidget* makeRankView(const trace::Breakdown& breakdown, const std::function<void(int rank)>& choose);

} // namespace warpbench::ui
