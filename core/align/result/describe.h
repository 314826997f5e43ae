#pragma once

#include "core/align/job_settings.h"
#include "core/align/result/summary.h"
#include "core/report/digest.h"
#include "core/report/public_fields.h"

namespace warpbench::genome {
struct EditCounts;
}

namespace warpbench::align {

Description describe(const Run& run);

/// If much of the query matches only on a strand that was not searched, how much, and what to do.
std::optional<Verdict> missedStrand(const Run& run);

/// Only a perfect alignment is 100%.
QString formatIdentity(const genome::EditCounts& counts);

Digest digest(const Run& run);

/// What an anonymous report may say of a run.
Run anonymous(const Run& run, Anonymiser& anonymiser);

// Parts that other genome jobs share.

Figure coverageFigure(const QString& label, const GenomeSummary& genome);
Section inputSection(const Run& run);
QList<Timeline> timelinesOf(const Summary& summary);
QList<Measure> measuresOf(const Timing& timing);
QList<Trait> deviceTraits(const JobSettings& settings, const Summary& summary);

/// What of a Summary may go out, and of the job's own key beside it.
fields::Filter publicSummary(const char* ownKey, const fields::Filter& own);

} // namespace warpbench::align
