#pragma once

#include "app/cli/arguments.h"
#include "core/align/options.h"

namespace warpbench::cli {

QList<QCommandLineOption> gappedOptionList();

/// Throws for a wrong value, and for any of them without --gapped.
align::GappedOptions gappedOptions(const Arguments& arguments);

/// -b, -c and -L are switches to mummer, and take a number for nucmer. With --gapped, one that a number
/// follows gets nucmer's long name.
QStringList withNucmerNames(QStringList arguments);

} // namespace warpbench::cli
