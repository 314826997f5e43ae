// SPDX-License-Identifier: MIT
#pragma once

// What the tracer leaves of a launch, in the recording's folder. The tracer includes it, so it uses no Qt.

#include <cstdint>

namespace warpbench::capture::dump {

constexpr const char* nameVariable =
    "WARPBENCH_CAPTURE_NAME"; ///< With it, the tracer captures and does not trace.
constexpr const char* launchVariable = "WARPBENCH_CAPTURE_LAUNCH";
constexpr const char* gridVariable = "WARPBENCH_CAPTURE_GRID"; ///< As 8,1,1. Empty for any.
constexpr const char* patienceVariable = "WARPBENCH_CAPTURE_PATIENCE_MS";

/// The first process to reach the launch makes this folder, and so has it to itself.
constexpr const char* folder = "launch";

// In that folder.
constexpr const char* bytesFile = "bytes";
constexpr const char* indexFile = "index.json"; ///< A kernel::Capture. It appears last, and whole.
constexpr const char* refusalFile = "refusal";  ///< In its place, with the reason.

/// With a process's id after it. It has each kernel's name once, and a mark for each launch that matched.
constexpr const char* logFile = "kernels-";
constexpr const char* matchMark = "+";
constexpr const char* graphMark = "*"; ///< It only went into a graph.

/// Memory is saved in pieces that lie within one of these, which are the units in which a GPU maps it.
constexpr std::uint64_t pageBytes = 2 << 20;

} // namespace warpbench::capture::dump
