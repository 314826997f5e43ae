#pragma once

#include "core/report/chart.h"
#include "core/report/digest.h"
#include "core/report/public_fields.h"
#include "core/trace/analysis/advice.h"
#include "core/trace/analysis/summary.h"
#include "core/trace/trace.h"

namespace warpbench::trace {

Description describe(const Run& run);

/// Why the trace is not all that the program did. Empty if it is.
QString lackOf(const Run& run);

/// The numbers of those that it holds, as in "0–3, 6".
QString ranksOf(const Run& run);

/// The run, with the tables of its summary, as `trace summary --json` prints it.
QJsonObject toFullJson(const Run& run);

/// In a table that must fit a line or a page.
constexpr qsizetype maxNameLetters = 52;

/// A table's first rows, with names that fit a line. `ifCut` is given how many are shown, and of how many.
Topic topicOf(Table table, const QString& ifCut = "The %1 that took the most time, of %2.");

/// The first rows of each group's table.
QList<Topic> totalTopics(const Summary& summary);

/// Processes that loaded the same libraries share a section.
QList<Section> librariesOf(const Run& run);

// The parts of a description, which the window also makes for a selected range.

QList<Figure> figuresOf(const Summary& summary);

/// What one table of a summary lists.
enum class Group : std::uint8_t { Kernels, Calls, Transfers, Ranges };
inline constexpr std::array allGroups{Group::Kernels, Group::Calls, Group::Transfers, Group::Ranges};

QString titleOf(Group group);
QString nounFor(Group group);
QList<Total> totalsOf(const Summary& summary, Group group);
Table tableOf(const Summary& summary, Group group);
Table failureTable(const Summary& summary);

/// As in "up to 12 ms", or nothing.
QString stakeOf(const Advice& advice);

/// A failure as a program would print it, for the doctor to read.
QString errorTextOf(const QString& call, const QString& error);

Digest digest(const Run& run);

/// As Digest::pairUp.
QString pairUp(Comparison& comparison);

/// With its inputs by their whole paths, however they were typed.
QStringList resolvedCommand(const Run& run);

/// What an anonymous report may say of a run.
Run anonymous(const Run& run, Anonymiser& anonymiser);

/// Gives its kernels and ranges the stand-ins that they have in that run.
void anonymise(Trace& trace, Anonymiser& anonymiser);

/// A histogram of the durations of one kernel, call or range within `span`, and those durations over time.
QList<Chart> timingCharts(const Trace& trace, Span span, Kind kind, const QString& name);

Chart memoryChart(const Trace& trace, Span span);

} // namespace warpbench::trace
