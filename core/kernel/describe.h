#pragma once

#include "core/kernel/lab.h"
#include "core/report/digest.h"

namespace warpbench::kernel {

Description describe(const Run& run);
Digest digest(const Run& run);

Table resourceTable(const Lab& lab);
Table diagnosticTable(const Build& build);
Verdict verdictOnBuild(const Build& build);

/// These add the verdict, the figures and the topics.
void describeMeasurement(Description& description, const Lab& lab);
void describeTuning(Description& description, const Tuning& tuning);
void describeCounters(Description& description, const Lab& lab);
void describeOrigin(Description& description, const Lab& lab);

QList<Trait> counterTraits(const Lab& lab);

/// The places of the parameters that have several values, the one that matters most first.
QList<qsizetype> parametersByEffect(const Tuning& tuning);

/// The best time for each pair of values of two parameters.
Diagram heatMapOf(const Tuning& tuning, qsizetype across, qsizetype down);

QString formatMilliseconds(double milliseconds);

} // namespace warpbench::kernel
