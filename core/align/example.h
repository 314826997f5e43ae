#pragma once

#include "core/align/settings.h"

namespace warpbench::align {

/// Writes a generated pair of genomes into the user's cache folder, and returns settings that suit them.
/// The query is the reference with point changes, two inversions, two moved blocks and an insertion.
Settings writeExample();

} // namespace warpbench::align
