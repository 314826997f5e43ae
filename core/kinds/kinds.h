#pragma once

// The one place that lists what can be done with a request or a saved run of each kind.

#include "core/job/job.h"
#include "core/job/luggage.h"
#include "core/job/repetition.h"
#include "core/report/digest.h"

namespace warpbench {

class Anonymiser;

// Each throws for a kind that this version does not know, or a run that makes no sense.

Description describe(const Run& run);
Digest digest(const Run& run);
Repetition repetitionOf(const Run& run);
Run anonymous(const Run& run, Anonymiser& anonymiser);

Luggage luggageOf(const Request& request);

/// For a request whose luggage has a shared key. There is no run unless the shares have theirs.
std::optional<Run> join(const Shares& shares, const JobContext& context);

/// Its command, cut down to what tells one job from another.
QString titleOf(const Request& request);

/// As it would be typed, with its secrets masked. Empty if no command does it.
QString commandFor(const Repetition& repetition);

} // namespace warpbench
