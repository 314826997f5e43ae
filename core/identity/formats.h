#pragma once

#include "core/identity/result.h"
#include "core/identity/settings.h"

namespace warpbench::identity {

void write(const Result& result, Settings::Format format, const Destination& destination);

/// Each genome with its group and that one's representative.
void writeGroups(const Result& result, double threshold, const Destination& destination);

/// The run's JSON, with every pair. There can be millions, so it is written piece by piece.
void writeJson(const Run& run, OutputFile& file);

} // namespace warpbench::identity
