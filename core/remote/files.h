#pragma once

// What both ends of a connection must agree on about files.

#include "core/input/checksum.h"

namespace warpbench::remote {

/// What a target files an input under. The checksum is of its bytes as stored.
QString contentKey(const Checksum& checksum, qint64 sizeBytes);

/// Throws if the output cannot be written, or would replace a project or an input. A job checks that itself,
/// but not for a file on another machine, or one that several jobs make.
void requireHarmlessOutput(const QString& path, const QStringList& inputs);

} // namespace warpbench::remote
