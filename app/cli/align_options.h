#pragma once

#include "app/cli/arguments.h"
#include "core/align/settings.h"

namespace warpbench::cli {

QList<QCommandLineOption> alignOptions();

/// What the arguments ask of the job. Throws for wrong usage.
align::Settings alignSettings(const Arguments& arguments);

} // namespace warpbench::cli
