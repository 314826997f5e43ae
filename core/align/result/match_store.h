#pragma once

// An alignment's bulk results as blocks of a project. docs/project-format.md lists the series.

#include "core/align/result/match_set.h"
#include "core/job/job.h"

namespace warpbench {
class Project;
}

namespace warpbench::align {

/// A run with more matches than this is saved whole, but cannot be loaded for viewing.
constexpr std::uint64_t maxViewableMatches = 80'000'000;

void storeReferenceRecords(const genome::RecordTable& records, const JobContext& context);

/// These two append, and may be called many times.
void storeQueryRecords(const genome::RecordTable& records, const JobContext& context);
void storeMatches(std::span<const Match> matches, const JobContext& context);

/// Throws if the run is damaged or too large to view.
MatchSet loadMatchSet(const Project& project, const Run& run, const std::stop_token& stop = {});

/// The same at any size.
MatchSet loadWholeMatchSet(const Project& project, const Run& run, const std::stop_token& stop);

} // namespace warpbench::align
