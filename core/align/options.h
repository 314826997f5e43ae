#pragma once

#include <cstdint>

namespace warpbench::align {

enum class MatchMode : std::uint8_t {
    UniqueInReference, ///< -mumreference
    UniqueInBoth,      ///< -mum
    All,               ///< -maxmatch
};

enum class Strands : std::uint8_t { Forward, Reverse, Both };

/// Which matches exist.
struct MatchOptions {
    MatchMode mode = MatchMode::UniqueInReference;
    std::uint32_t minLength = 20;
    Strands strands = Strands::Forward;
    bool onlyAcgt = false;
};

/// How matches become gapped alignments. The defaults are nucmer's.
struct GappedOptions {
    bool isOn = false;
    std::uint32_t minCluster = 65;   ///< The least that the matches of a chain may add up to.
    std::uint32_t maxGap = 90;       ///< Between neighbours in a chain, along the query.
    std::uint32_t diagonalSlack = 5; ///< How far their diagonals may differ, or...
    double diagonalShare = 0.12;     ///< ...this share of their gap, if that is more.
    std::uint32_t breakLength =
        200; ///< An extension gives up after so many bases, of both sequences, without a gain.
    std::uint32_t minAlignment = 0;
    bool extends = true;    ///< Beyond the ends of chains.
    bool simplifies = true; ///< Drops chains that lie inside other alignments.
    bool isOneToOne = false;
};

enum class OutputFormat : std::uint8_t { Mummer, Paf, Delta, Sam };

/// How they are written. All but the format are MUMmer's, and other formats ignore them.
struct FormatOptions {
    OutputFormat format = OutputFormat::Mummer;
    bool forwardPositions = false; ///< -c
    bool alwaysNames = false;      ///< -F
    bool queryLengths = false;     ///< -L
    bool matchedText = false;      ///< -s
};

} // namespace warpbench::align
