#pragma once

#include <QStringList>

#include <cstdint>

namespace warpbench::genome {

class AnnotationParser;

struct InputOptions {
    QString referencePath;
    QStringList queryPaths;
    std::uint64_t gpuMemoryBytes = 0; ///< Batches of queries stay small beside it. 0 for no limit.
    bool needsWholePaths = false;     ///< The result holds them, even if no run is kept.
    bool isOnlyDna = false;           ///< U is read as T, and the dashes of an alignment are skipped.
    bool keepsQualities = false;
    bool needsDistinctNames = false;            ///< In all query files together, and not only in each.
    AnnotationParser* referenceGenes = nullptr; ///< It is given the reference's text, if that may have genes.
};

enum class Strands : std::uint8_t { Forward, Reverse, Both };

} // namespace warpbench::genome
