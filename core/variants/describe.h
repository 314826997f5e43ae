#pragma once

#include "core/report/digest.h"

namespace warpbench::variants {

/// With the first few events and genes, as a terminal or a report has room for.
Description describe(const Run& run);

/// Without them, for a page that has tables of its own.
Description describeWithoutLists(const Run& run);

Digest digest(const Run& run);

/// The variants gained and lost. Nothing if the runs have different references, or no tables.
std::optional<Contrast> contrast(const DigestedRun& before, const DigestedRun& after);

} // namespace warpbench::variants
