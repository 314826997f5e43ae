#pragma once

#include "core/genome/sequence/text_view.h"

#include <stop_token>
#include <vector>

namespace warpbench::genome {

/// Finds every perfect tandem repeat of over 640 copies and 2,560 symbols, and most that have a quarter of
/// that. The others are quick enough to compare. They come by scale and then by position.
std::vector<TandemRepeat> findTandemRepeats(const TextView& text, const std::stop_token& stop);

} // namespace warpbench::genome
