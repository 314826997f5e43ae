#pragma once

#include "core/genome/sequence/input_options.h"

namespace warpbench::genome {

enum class MatchMode : std::uint8_t {
    UniqueInReference, ///< -mumreference
    UniqueInBoth,      ///< -mum
    All,               ///< -maxmatch
};

/// Which matches exist.
struct MatchOptions {
    MatchMode mode = MatchMode::UniqueInReference;
    std::uint32_t minLength = 20;
    Strands strands = Strands::Forward;
    bool onlyAcgt = false;
};

} // namespace warpbench::genome
