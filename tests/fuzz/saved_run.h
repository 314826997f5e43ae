#pragma once

// A saved run as one input. Its blocks are unpacked, or their checksums would stop every change.

#include "core/job/job.h"
#include "core/project/project.h"

namespace warpbench::fuzz {

QByteArray inputOf(const Job& job, const Request& request);

/// A project whose run 1 is the input's.
Project projectOf(const QByteArray& input);

} // namespace warpbench::fuzz
