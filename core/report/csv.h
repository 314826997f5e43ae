#pragma once

#include <string>

namespace warpbench {

/// A cell that holds users' text. It is quoted, and an apostrophe keeps a spreadsheet from running it.
std::string csvText(std::string_view text);

} // namespace warpbench
