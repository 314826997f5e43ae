#pragma once

#include "app/cli/arguments.h"

namespace warpbench::cli {

/// --on, and those that go with it.
QList<QCommandLineOption> targetOptions();

/// What those options make of `usual`, in the form that --on takes. Empty for this computer.
QString targetIn(const Arguments& arguments, const QString& usual = {});

} // namespace warpbench::cli
