#pragma once

#include "core/identity/result.h"
#include "core/report/digest.h"

namespace warpbench::identity {

Description describe(const Run& run);
Digest digest(const Run& run);

/// Such as "98.91% identical over 93.2% and 91.0%, with 22,268 SNPs".
QString sentenceOn(const Likeness& likeness);

} // namespace warpbench::identity
