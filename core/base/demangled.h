// SPDX-License-Identifier: MIT
#pragma once

#include <string>

namespace warpbench {

/// A kernel's name as C++ source spells it. What is not a mangled name stays as it is.
std::string demangled(const std::string& name);

} // namespace warpbench
