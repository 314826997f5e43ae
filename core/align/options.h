#pragma once

#include <cstdint>

namespace warpbench::align {

enum class MatchMode : std::uint8_t {
    All,               ///< -maxmatch
    UniqueInReference, ///< -mumreference
    UniqueInBoth,      ///< -mum
};

enum class Strands : std::uint8_t { Forward, Reverse, Both };

/// Which matches exist.
struct MatchOptions {
    MatchMode mode = MatchMode::UniqueInReference;
    std::uint32_t minLength = 20;
    Strands strands = Strands::Forward;
    bool onlyAcgt = false;
};

enum class OutputFormat : std::uint8_t { Mummer, Paf };

/// How they are written. All but the format are MUMmer's, and PAF ignores them.
struct FormatOptions {
    OutputFormat format = OutputFormat::Mummer;
    bool forwardPositions = false; ///< -c
    bool alwaysNames = false;      ///< -F
    bool queryLengths = false;     ///< -L
    bool matchedText = false;      ///< -s
};

} // namespace warpbench::align
