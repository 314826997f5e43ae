#pragma once

#include "core/identity/result.h"

namespace warpbench::identity {

struct Group {
    int representative = 0; ///< The member that has most of the others in it.
    QList<int> members;
    std::optional<double>
        lowestIdentity; ///< Between two of them. Nothing for one genome, or if two share too little.
};

/// Whether two genomes have that identity over at least half of one.
bool isLink(const Likeness& likeness, double threshold);

/// A group is all that such links lead to. The largest comes first.
QList<Group> groupsOf(const Result& result, double threshold);

/// The same for any pair that is above the floor.
qsizetype countRelatedSets(const Result& result);

} // namespace warpbench::identity
