#pragma once

#include "core/genome/chain/chainer.h"
#include "core/genome/extend/edit.h"

namespace warpbench::genome {

/// How chains become gapped alignments. The defaults are nucmer's.
struct ExtendOptions : ChainOptions {
    Scores scores;
    /// An extension gives up after so many bases, of both sequences, without a gain.
    std::uint32_t breakLength = 200;
    std::uint32_t minAlignment = 0;
    bool extends = true;    ///< Beyond the ends of chains.
    bool simplifies = true; ///< Drops chains that lie inside other alignments.
};

} // namespace warpbench::genome
