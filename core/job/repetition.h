#pragma once

#include "core/job/run.h"

namespace warpbench {

/// How to do a saved run's job again, from any folder. It never writes over a file that the run wrote.
struct Repetition {
    Request request;
    QStringList arguments;     ///< Those that ask `warpbench` for the same.
    QStringList cautions = {}; ///< What the user must agree to first. NOLINT(*-redundant-member-init)
    QString obstacle = {};     ///< Why it cannot be done. NOLINT(*-redundant-member-init)
    QString target = {};       ///< Where it ran. Empty for this computer. NOLINT(*-redundant-member-init)
};

} // namespace warpbench
