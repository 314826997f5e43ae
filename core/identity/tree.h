#pragma once

#include "core/identity/result.h"

namespace warpbench::identity {

/// By average linkage, which is UPGMA. The genomes are the first nodes, and the root is the last.
struct Tree {
    struct Node {
        int left = -1;
        int right = -1;
        double height = 0; ///< Half the distance between its two sides.
    };

    explicit Tree(const Result& result);

    std::vector<Node> nodes;
    std::vector<int> leaves; ///< From left to right.
};

} // namespace warpbench::identity
