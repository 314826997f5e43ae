#pragma once

// How a breakdown reads, in the window, the terminal and reports.

#include "core/report/description.h"
#include "core/trace/structure/breakdown.h"

namespace warpbench::trace {

QString titleOf(Part part, const TypicalStep& step);

/// As in "A step takes 175 ms".
QString headlineOf(const TypicalStep& step);

/// Which steps that is the mean of.
QString basisOf(const TypicalStep& step);

/// Empty unless the job has more ranks than the trace.
QString missingRanksOf(const Breakdown& breakdown);

/// Empty if no rank stands out.
QString stragglerOf(const Breakdown& breakdown);

/// Empty unless much of the GPU's time is in no operator.
QString coverageOf(const Breakdown& breakdown);

QString overlapOf(const Communication& communication);

Table partTable(const TypicalStep& step);
Table stepTable(const Breakdown& breakdown);
Table operatorTable(const Breakdown& breakdown);
Table classTable(const Breakdown& breakdown);
Table treeTable(const Breakdown& breakdown);
Table rankTable(const Breakdown& breakdown);
Table collectiveTable(const Breakdown& breakdown);

/// The first rows of those that have any.
QList<Topic> topicsOf(const Breakdown& breakdown);

} // namespace warpbench::trace
