#pragma once

#include <QString>

namespace warpbench {

/// Empty if it cannot be read, or is not a regular file: a pipe could keep its reader waiting for ever.
QByteArray readFileStart(const QString& path, qint64 limitBytes = 1 << 20);

} // namespace warpbench
