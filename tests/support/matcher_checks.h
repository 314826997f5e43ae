#pragma once

// Checks that every matcher must pass. They use Qt Test's macros, so call them from a test function.

#include "core/genome/extend/backend.h"
#include "tests/support/match_case.h"

#include <memory>

namespace warpbench::test {

/// Makes the matcher under test, with its own limits if none are given.
using MatcherFactory = std::function<genome::Backend(std::optional<genome::SearchLimits>)>;

genome::Backend cpuMatcher(std::optional<genome::SearchLimits> limits);

struct CaseResult {
    QByteArray output;
    Run run;
};

/// Runs the whole job, from files to text, on the given matcher.
CaseResult runCase(const MatchCase& matchCase, const MatcherFactory& factory = cpuMatcher,
                   std::optional<genome::SearchLimits> limits = std::nullopt, const JobContext& context = {});

/// Half of the cases run with tiny windows and blocks.
void checkAgainstBruteForce(const MatcherFactory& factory, std::size_t scale, unsigned caseCount);

/// Matches far longer than a thread compares alone: identical genomes, duplicated records and runs of N.
void checkLongMatches(const MatcherFactory& factory);

/// Perfect tandem repeats of several periods, which a comparison skips over.
void checkTandemRepeats(const MatcherFactory& factory);

/// Reads that fill several batches must give what they give in one.
void checkManyBatches(const MatcherFactory& factory);

} // namespace warpbench::test
