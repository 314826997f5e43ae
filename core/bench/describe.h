#pragma once

#include "core/bench/score.h"
#include "core/job/run.h"
#include "core/report/chart.h"
#include "core/report/digest.h"
#include "core/report/public_fields.h"

namespace warpbench::bench {

Description describe(const Run& run);

/// The run with its bulk, and with each figure's samples, for scripts.
QJsonObject toFullJson(const Run& run);

/// A few words on how a benchmark went, such as "Triad 3,102 GB/s".
QString gistOf(const Outcome& outcome, const device::Device& device);

Verdict verdictOn(const Results& results);
Measure measureOf(const Score& score);
Digest digest(const Run& run);

/// What an anonymous report may say of a run.
Run anonymous(const Run& run, Anonymiser& anonymiser);

fields::Filter publicOutcomes();

QList<Chart> chartsOf(const Outcome& outcome, const device::Device& device);

/// Whether a figure is not to be called low, whatever it is.
using Excuse = std::function<bool(const Score&)>;

/// What a reader should know about a benchmark's figures: that it failed, that they are low and why, that the
/// clock was held down or the GPU shared. Only what casts doubt on the card or the figures is a warning.
QList<Notice> explain(const Outcome& outcome, const device::Device& device, const Excuse& isExcused = {});

/// The text of its warning. Empty if it has none.
QString doubtAbout(const Outcome& outcome, const device::Device& device, const Excuse& isExcused = {});

} // namespace warpbench::bench
