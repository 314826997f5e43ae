// SPDX-License-Identifier: MIT
#pragma once

// What Warpbench and the bridge's libraries agree on. They include it, so it uses no Qt.

namespace warpbench::wine {

/// Begins each of the bridge's messages. A file that holds it is one of the bridge's, of whatever version.
constexpr const char* signature = "Warpbench's Wine bridge: ";

/// With a function's name after it, a symbol of the library that passes that function on.
constexpr const char* thunkPrefix = "bridge_";

} // namespace warpbench::wine

/// With the major version after it, it names the Linux runtime for that version's DLL.
#define WARPBENCH_RUNTIME_VARIABLE "WARPBENCH_CUDART_"
