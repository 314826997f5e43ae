#pragma once

#include "core/input/checksum.h"

namespace warpbench::remote {

/// What a target files an input under. The checksum is of its bytes as stored.
QString contentKey(const Checksum& checksum, qint64 sizeBytes);

} // namespace warpbench::remote
