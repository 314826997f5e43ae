#pragma once

#include "core/bench/server/server.h"

namespace warpbench::bench {

/// The copies from one GPU to another.
struct Copy {
    int from = 0;
    int to = 0;
    device::PeerLink link;
    std::optional<double> gbs;
    QString error;    ///< They went wrong.
    QString obstacle; ///< They were not made.
    QString slowness; ///< Why the speed is too low.

    bool isBad() const { return !error.isEmpty() || !slowness.isEmpty(); }
    QJsonObject toJson() const;
};

/// Both ways for each pair that was tried, judged against its link and against the pairs with a like one.
QList<Copy> copiesIn(const Server& server);

} // namespace warpbench::bench
