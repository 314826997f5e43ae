#pragma once

#include "core/identity/align/extension.h"

namespace warpbench::identity {

/// Where a tandem repeat has changed its length, an extension goes on along the neighbouring copies, and
/// takes the long gap late or never. Its mismatches there would be false SNPs. This returns the same bases of
/// the query with one gap in the best place, if that is better and keeps within `referenceRoom`.
Extension withGapForMismatches(const Extension& found, const Reader& ours, const Reader& theirs,
                               uint32_t referenceRoom);

} // namespace warpbench::identity
