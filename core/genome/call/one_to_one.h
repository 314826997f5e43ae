#pragma once

#include "core/genome/extend/alignment.h"
#include "core/genome/sequence/sequence_set.h"

namespace warpbench::genome {

/// Marks those that belong to the best cover of their query record.
void markQueryCover(std::span<Alignment> alignments);

/// The marked ones, along the query.
std::vector<Alignment*> queryCoverOf(std::span<Alignment> alignments);

/// Unmarks those that are not in the best cover of the reference too. What stays is what `delta-filter -1`
/// keeps: no repeats, but all rearrangements. `groups` has a number for each query record. Each group is
/// filtered by itself, so that none loses its alignments to another.
void keepOneToOne(std::span<Alignment> alignments, std::span<const uint32_t> groups);

/// The query's genomes count as parts of one, unless their marked alignments compete for the reference as
/// those of strains do. Then each is a group. With `findsHaplotypes`, so is each of two haplotypes otherwise.
std::vector<uint32_t> groupRecords(std::span<const Alignment> alignments, const RecordTable& query,
                                   bool findsHaplotypes = true);

/// Whether marked alignments of different genomes overlap on the reference as those of strains do.
bool areOfSeveralGenomes(std::span<const Alignment> alignments, const RecordTable& query);

} // namespace warpbench::genome
