#pragma once

// What can be done with a request or a saved run of any kind.

#include "core/report/job_kind.h"

namespace warpbench {

/// Null if this version does not know it.
const JobKind* findKind(const QString& name);

// Each throws for a kind that this version does not know, or a run that makes no sense.

Description describe(const Run& run);
Digest digest(const Run& run);
Repetition repetitionOf(const Run& run);
Run anonymous(const Run& run, Anonymiser& anonymiser);

JobProfile profileOf(const Request& request);

/// For a request whose profile has a shared key. There is no run unless the shares have theirs.
std::optional<Run> join(const PartialResults& shares, const JobContext& context);

/// Its command, cut down to what tells one job from another.
QString titleOf(const Request& request);

/// As it would be typed, with its secrets masked. Empty if no command does it.
QString commandFor(const Repetition& repetition);

/// The one that the run's own command gives.
int exitCodeOf(const Run& run);

} // namespace warpbench
