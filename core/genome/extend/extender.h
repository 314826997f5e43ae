#pragma once

#include "core/base/bulk_vector.h"
#include "core/genome/extend/band.h"

#include <span>
#include <stop_token>

namespace warpbench::genome {

/// The answers to a list of extensions, in its order.
struct ExtensionResults {
    std::vector<Extended> answers;
    BulkVector<Edit> edits;

    std::span<const Edit> editsOf(const Extended& answer) const
    {
        return std::span(edits).subspan(answer.firstEdit, answer.editCount);
    }

    /// Makes room for `count` more edits at the end, and returns it.
    std::span<Edit> addEdits(std::size_t count);

    /// Makes `more` the last edits, and returns where they begin.
    uint32_t appendEdits(std::span<const Edit> more);
};

/// The two texts are in host memory, and hold all that the extensions can reach.
struct ExtensionJob {
    Bases reference;
    Bases query;
    std::span<const Extension> extensions;
    uint32_t breakLength;
    Scores scores = {};
};

ExtensionResults extendOnCpu(const ExtensionJob& job, const std::stop_token& stop);

} // namespace warpbench::genome
