#pragma once

#include "core/job/run.h"

namespace warpbench {

/// How to do a saved run's job again, from any folder. It never writes over a file that the run wrote.
struct Repetition {
    Request request;
    // NOLINTBEGIN(*-redundant-member-init)
    QStringList cautions = {}; ///< What the user must agree to first.
    QString obstacle = {};     ///< Why it cannot be done.

    /// Those that ask `warpbench` for the same, if they do not follow from the request. Empty if no command
    /// does.
    std::optional<QStringList> arguments = {};
    QString target = {}; ///< Where it ran. Empty for this computer.
    // NOLINTEND(*-redundant-member-init)
};

} // namespace warpbench
