#pragma once

#include "core/job/job.h"

#include <QProcessEnvironment>

namespace warpbench::trace {

/// Readies the prefix and `environment` for a Windows program, and warns of what will stop it. The bridge is
/// installed if that displaces nothing. `programPath` may be empty if only Wine can find the program. Returns
/// Wine's own path.
QString prepareForWine(const QString& prefixPath, const QString& programPath,
                       QProcessEnvironment& environment, const JobContext& context);

} // namespace warpbench::trace
