#pragma once

#include <cstdint>

namespace warpbench::genome {

enum class OutputFormat : std::uint8_t { Mummer, Paf, Delta, Sam };

/// How they are written. All but the format are MUMmer's, and other formats ignore them.
struct FormatOptions {
    OutputFormat format = OutputFormat::Mummer;
    bool forwardPositions = false; ///< -c
    bool alwaysNames = false;      ///< -F
    bool queryLengths = false;     ///< -L
    bool matchedText = false;      ///< -s
};

} // namespace warpbench::genome
