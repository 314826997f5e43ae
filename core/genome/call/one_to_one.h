#pragma once

#include "core/genome/extend/alignment.h"
#include "core/genome/sequence/sequence_set.h"

namespace warpbench::genome {

/// Marks those that belong to the best cover of their query record.
void markQueryCover(std::span<Alignment> alignments);

/// Unmarks those that are not in the best cover of the reference too. What stays is what `delta-filter -1`
/// keeps: no repeats, but all rearrangements.
///
/// The query's genomes count as parts of one, unless they compete for the reference as strains do. Then each
/// is filtered by itself, so that none loses its alignments to another, and this returns true.
bool keepOneToOne(std::span<Alignment> alignments, const RecordTable& query);

/// Whether marked alignments of different genomes overlap on the reference as those of strains do.
bool areOfSeveralGenomes(std::span<const Alignment> alignments, const RecordTable& query);

} // namespace warpbench::genome
