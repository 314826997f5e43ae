#pragma once

#include "core/kernel/experiment/experiment.h"
#include "core/kernel/settings.h"
#include "core/kernel/source/sources.h"

namespace warpbench::kernel {

/// Fills in `sources` from the files, unless it has them, and locates the others. With `text`, that stands
/// for the file's own.
void gatherSources(Settings& settings, const std::stop_token& stop, const std::optional<QString>& text = {});

/// Sets the paths of the arrays and the capture that the sources name. `known` has some, by those names.
void locateFiles(Settings& settings, const QHash<QString, QString>& known);

/// The name in `sources` of the file that has the kernel.
QString mainNameOf(const Settings& settings);

/// The gathered files that the compiler sees.
Sources sourcesOf(const Settings& settings);

/// The launch description: the source's lines or a T1 file's, then the launch file's, then the options.
QList<LabLine> linesOf(const Settings& settings);

} // namespace warpbench::kernel
