#pragma once

// Ways to pick runs out of a project's list.

#include "core/job/run.h"

namespace warpbench {

QList<qint64> idsOf(const QList<Run>& runs);

/// Whether every word of `search` is in the run's number, name, note, kind, date, machine, settings or
/// inputs.
bool mentions(const Run& run, const QString& search);

/// Reads such choices as 7, 2-5, first, last and previous, with commas between them. `previous` is the newest
/// run that is of the last one's kind and before it. Throws for anything else, and for what chooses no run.
QList<qint64> chosenIds(const QList<Run>& runs, const QString& choice, const QString& projectName);

} // namespace warpbench
