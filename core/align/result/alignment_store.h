#pragma once

// An alignment's bulk results as blocks of a project. docs/project-format.md lists the series.

#include "core/genome/call/alignment.h"
#include "core/job/job.h"

#include <span>

namespace warpbench {
class Project;
}

namespace warpbench::align {

/// A run with more matches than this is saved whole, but cannot be loaded for viewing.
constexpr std::uint64_t maxViewableMatches = 80'000'000;

void storeReferenceRecords(const genome::RecordTable& records, const JobContext& context);

/// These two append, and may be called many times.
void storeQueryRecords(const genome::RecordTable& records, const JobContext& context);
void storeMatches(std::span<const genome::Match> matches, const JobContext& context);

/// Appends the query records of a saved run, and those of its reference if asked.
void copyRecords(const Project& project, qint64 runId, bool withReference, const JobContext& context);

/// Throws if the run is damaged or too large to view.
genome::Alignment loadAlignment(const Project& project, const Run& run, const std::stop_token& stop = {});

/// The same at any size.
genome::Alignment loadWholeAlignment(const Project& project, const Run& run, const std::stop_token& stop);

} // namespace warpbench::align
